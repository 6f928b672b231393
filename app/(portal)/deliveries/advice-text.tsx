import { useTranslations } from 'next-intl'
import type { Diagnosis } from '@/lib/contract/diagnosis'
import { richTags } from '@/lib/portal/ui/inline-code'
import { readableUrl } from '@/lib/portal/ui/readable-url'

export function AdviceText({ diagnosis: { cause, values } }: { diagnosis: Diagnosis }) {
  const t = useTranslations('advice')
  const facts = { ...values, location: readableUrl(String(values.location ?? '')), ...richTags }
  return (
    <div className="space-y-0.5">
      <p className="font-semibold">{t.rich(`${cause}.cause`, facts)}</p>
      <p>{t.rich(`${cause}.fix`, facts)}</p>
    </div>
  )
}
