import { useFormatter, useNow, useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { limits } from '@/lib/contract/limits'

const UNITS = [
  ['hour', 3600],
  ['minute', 60],
  ['second', 1],
] as const

/** How long the backlog takes to send, if a limit or the endpoint's refusals set the rate. A hold is added. */
export function BacklogTime({ endpoint: { health, max_per_second } }: { endpoint: Endpoint }) {
  const t = useTranslations('order')
  const format = useFormatter()
  const now = useNow({ updateInterval: 1000 })
  const rate = Math.min(max_per_second ?? Infinity, health.pace_per_second ?? Infinity)
  if (rate === Infinity || !health.pending) return null
  const heldMs = health.held_until ? Math.max(Date.parse(health.held_until) - now.getTime(), 0) : 0
  const seconds = heldMs / 1000 + health.pending / rate
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? UNITS[2]
  const time = format.number(Math.max(Math.round(seconds / size), 1), { style: 'unit', unit, unitDisplay: 'long' })
  return (
    <span className="text-muted">
      {' '}
      · {t('takes', { capped: String(health.pending >= limits.backlogCount), time, rate })}
    </span>
  )
}
