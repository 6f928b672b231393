import { CircleDashed, FlaskConical, Gauge, KeyRound, Pause } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { Badge } from '@/lib/portal/ui/badge'
import { MissedBadge } from './missed'

const looks = {
  idle: { tone: 'neutral', icon: <CircleDashed /> },
  healthy: { tone: 'success' },
  testFailed: { tone: 'warning' },
  failing: { tone: 'danger' },
  paused: { tone: 'warning', icon: <Pause /> },
} as const

/** "Healthy" is said only when nothing speaks against it. */
function stateOf({ status, last_error, missed }: Endpoint['health']) {
  if (status === 'paused' || status === 'failing') return status
  if (last_error) return 'testFailed'
  return missed ? null : status
}

export function EndpointBadges({ endpoint: { health, sandbox, uses_old_secret } }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints')
  const rotation = useTranslations('rotation')
  const state = stateOf(health)
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      {state && <Badge {...looks[state]}>{t(`health.${state}`)}</Badge>}
      {health.missed && <MissedBadge count={health.missed.count} />}
      {health.pace_per_second !== null && health.status !== 'paused' && (
        <Badge tone="warning" icon={<Gauge />}>
          {t('throttle.badge')}
        </Badge>
      )}
      {uses_old_secret && (
        <Badge tone="warning" icon={<KeyRound />}>
          {rotation('badge')}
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
