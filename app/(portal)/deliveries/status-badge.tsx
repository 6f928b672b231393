import { Clock, RotateCw } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Delivery } from '@/lib/contract/deliveries'
import { Badge } from '@/lib/portal/ui/badge'

const looks = {
  pending: { tone: 'info', icon: <Clock /> },
  retrying: { tone: 'warning', icon: <RotateCw /> },
  delivered: { tone: 'success' },
  undelivered: { tone: 'danger' },
  resendFailed: { tone: 'warning' },
  cancelled: { tone: 'neutral' },
} as const

export const isFailedResend = ({ status, ever_delivered }: Delivery) => status === 'undelivered' && ever_delivered

function stateOf(delivery: Delivery) {
  if (isFailedResend(delivery)) return 'resendFailed'
  return delivery.status === 'pending' && delivery.last_error ? 'retrying' : delivery.status
}

export function StatusBadge({ delivery }: { delivery: Delivery }) {
  const t = useTranslations('deliveries.statuses')
  const shown = stateOf(delivery)
  return <Badge {...looks[shown]}>{t(shown)}</Badge>
}
