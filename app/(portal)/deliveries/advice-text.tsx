import { useTranslations } from 'next-intl'
import { richTags } from '@/lib/portal/ui/inline-code'
import { readableUrl } from '@/lib/portal/ui/readable-url'
import type { Advice } from './advise-on'

export function AdviceText({ advice: { kind, values } }: { advice: Advice }) {
  const t = useTranslations('advice')
  const facts = { ...values, location: readableUrl(String(values.location ?? '')), ...richTags }
  return (
    <div className="space-y-0.5">
      <p className="font-semibold">{t.rich(`${kind}.cause`, facts)}</p>
      <p>{t.rich(`${kind}.fix`, facts)}</p>
    </div>
  )
}
