import { Gauge } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'

/** Says why deliveries wait, while the endpoint's own refusals hold them back or pace them. */
export function ThrottleNotice({ endpoint: { health, paused } }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints.throttle')
  const { held_until: until, pace_per_second: pace } = health
  if (paused || pace === null) return null
  return (
    <Notice
      tone="warning"
      icon={<Gauge />}
      title={until ? t.rich('held', { until: () => <LocalTime value={until} /> }) : t('paced', { pace })}
    >
      <p className="max-w-3xl">{t.rich('text', richTags)}</p>
    </Notice>
  )
}
