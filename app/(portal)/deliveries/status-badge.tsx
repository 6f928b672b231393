import { Clock, RotateCw } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Delivery } from '@/lib/contract/deliveries'
import { Badge } from '@/lib/portal/ui/badge'

const looks = {
  pending: { tone: 'info', icon: <Clock /> },
  retrying: { tone: 'warning', icon: <RotateCw /> },
  delivered: { tone: 'success' },
  undelivered: { tone: 'danger' },
  cancelled: { tone: 'neutral' },
} as const

export function StatusBadge({ delivery: { status, last_error } }: { delivery: Delivery }) {
  const t = useTranslations('deliveries.statuses')
  const shown = status === 'pending' && last_error ? 'retrying' : status
  return <Badge {...looks[shown]}>{t(shown)}</Badge>
}
