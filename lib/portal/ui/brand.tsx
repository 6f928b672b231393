import Link from 'next/link'
import { useTranslations } from 'next-intl'

export function Brand({ href = '/', caption }: { href?: string; caption?: string }) {
  const t = useTranslations('common')
  return (
    <Link href={href} className="flex min-w-0 items-center gap-2.5 rounded-lg">
      <span className="size-8 shrink-0 bg-[url(/icon.svg)]" />
      <span className="min-w-0 leading-tight">
        <span translate="no" className="block font-semibold">
          Whiteboard Studio
        </span>
        <span className="text-muted block truncate text-xs">{caption ?? t('product')}</span>
      </span>
    </Link>
  )
}
