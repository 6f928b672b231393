import { useNow, useTranslations } from 'next-intl'
import type { Missed } from '@/lib/contract/endpoints'
import { limits } from '@/lib/contract/limits'
import { Badge } from '@/lib/portal/ui/badge'
import { LocalTime } from '@/lib/portal/ui/local-time'

/** Returns the words for a count of missed events, which stops at a limit. */
export function useMissedCount() {
  const t = useTranslations('endpoints.missed')
  return (count: number) => t(count < limits.backlogCount ? 'count' : 'atLeast', { count })
}

export function MissedBadge({ count }: Pick<Missed, 'count'>) {
  const t = useTranslations('endpoints.missed')
  return <Badge tone="warning">{t('badge', { count, more: count < limits.backlogCount ? '' : '+' })}</Badge>
}

export function MissedDates({ missed }: { missed: Pick<Missed, 'since' | 'first_erased_at'> }) {
  const t = useTranslations('endpoints.missed')
  // An event outlasts its retention while another endpoint still waits for it.
  const overdue = new Date(missed.first_erased_at) < useNow()
  return t.rich(overdue ? 'datesOverdue' : 'dates', {
    since: () => <LocalTime value={missed.since} />,
    erased: () => <LocalTime value={missed.first_erased_at} format="date" />,
  })
}
