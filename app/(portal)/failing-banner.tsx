'use client'

import { usePathname } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { ButtonLink } from '@/lib/portal/ui/button'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { EndpointUrl } from './endpoints/endpoint-url'
import { useEndpoints } from './endpoints/use-endpoints'

export function FailingBanner() {
  const t = useTranslations('portal.banner')
  const pathname = usePathname()
  const failing = useEndpoints().data?.data.filter(({ health, sandbox }) => health.status === 'failing' && !sandbox)
  const [first, ...others] = failing ?? []
  const href = others.length > 0 ? '/endpoints' : `/endpoints/${first?.id}`
  // The page that it points to says more.
  if (!first || pathname === href) return null

  return (
    <Notice
      role="status"
      tone="danger"
      title={t('title', { count: others.length + 1 })}
      action={
        <ButtonLink href={href} size="sm">
          {t('action')}
        </ButtonLink>
      }
    >
      {t.rich('text', {
        url: () => <EndpointUrl url={first.url} />,
        since: () => first.health.failing_since && <LocalTime value={first.health.failing_since} />,
      })}
    </Notice>
  )
}
