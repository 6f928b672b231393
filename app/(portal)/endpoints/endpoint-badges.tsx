import { CircleDashed, FlaskConical, Gauge, Pause } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { Badge } from '@/lib/portal/ui/badge'

const looks = {
  idle: { tone: 'neutral', icon: <CircleDashed /> },
  healthy: { tone: 'success' },
  failing: { tone: 'danger' },
  paused: { tone: 'warning', icon: <Pause /> },
} as const

export function EndpointBadges({ endpoint: { health, sandbox } }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints')
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      <Badge {...looks[health.status]}>{t(`health.${health.status}`)}</Badge>
      {health.pace_per_second !== null && health.status !== 'paused' && (
        <Badge tone="warning" icon={<Gauge />}>
          {t('throttle.badge')}
        </Badge>
      )}
      {sandbox && (
        <Badge tone="info" icon={<FlaskConical />}>
          {t('sandbox')}
        </Badge>
      )}
    </span>
  )
}
