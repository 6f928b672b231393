import { CircleDashed, Pause } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { PartnerHealth } from '@/lib/contract/operations/accounts'
import { Badge } from '@/lib/portal/ui/badge'

const looks = {
  failing: { tone: 'danger' },
  healthy: { tone: 'success' },
  paused: { tone: 'warning', icon: <Pause /> },
  idle: { icon: <CircleDashed /> },
  no_endpoints: {},
} as const

export function PartnerStatus({ status }: Pick<PartnerHealth, 'status'>) {
  const t = useTranslations('accounts.console.statuses')
  return <Badge {...looks[status]}>{t(status)}</Badge>
}
