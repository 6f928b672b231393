import { CircleDashed, Pause } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { MissedBadge } from '@/app/(portal)/endpoints/missed'
import type { PartnerHealth } from '@/lib/contract/operations/accounts'
import { Badge } from '@/lib/portal/ui/badge'

const looks = {
  failing: { tone: 'danger' },
  healthy: { tone: 'success' },
  paused: { tone: 'warning', icon: <Pause /> },
  idle: { icon: <CircleDashed /> },
  no_endpoints: {},
} as const

export function PartnerStatus({ status, missed }: Pick<PartnerHealth, 'status' | 'missed'>) {
  const t = useTranslations('accounts.console.statuses')
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      {!(missed && (status === 'healthy' || status === 'idle')) && <Badge {...looks[status]}>{t(status)}</Badge>}
      {missed && <MissedBadge count={missed.count} />}
    </span>
  )
}
