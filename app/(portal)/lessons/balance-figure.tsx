import { useTranslations } from 'next-intl'
import { LOW_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import type { Balance } from '@/lib/contract/lessons'
import { Badge } from '@/lib/portal/ui/badge'
import { useDuration } from './use-duration'

export function BalanceFigure({ balance }: { balance: Balance }) {
  const t = useTranslations('lessons.balance')
  const duration = useDuration()
  const { balance_seconds: seconds, balance_minutes: minutes } = balance
  const low = seconds !== null && seconds < LOW_BALANCE_SECONDS
  const exactly = seconds ? t('exactly', { duration: duration(seconds) }) : t('exhaustedText')
  return (
    <div>
      <p className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <span className="text-2xl font-semibold tracking-tight tabular-nums">
          {minutes === null ? t('unmetered') : t('left', { minutes })}
        </span>
        {low && <Badge tone={seconds ? 'warning' : 'danger'}>{t(seconds ? 'low' : 'exhausted')}</Badge>}
      </p>
      <p className="text-muted mt-1">{seconds === null ? t('unmeteredText') : exactly}</p>
    </div>
  )
}
