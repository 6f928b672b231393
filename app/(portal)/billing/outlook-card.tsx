'use client'

import { useTranslations } from 'next-intl'
import type { BillingSummary } from '@/lib/contract/statements'
import { useApiQuery } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Loaded } from '@/lib/portal/ui/loaded'
import { BalanceFigure } from '../lessons/balance-figure'
import { useDuration } from '../lessons/use-duration'

/** The balance at this moment, and how long it will last. */
export function OutlookCard({ summary }: { summary: BillingSummary }) {
  const t = useTranslations('billing.outlook')
  const duration = useDuration()
  const query = useApiQuery('GET /balance', {}, { refetchInterval: 10_000 })
  const { days_left: days, recent_days: recent, seconds_per_day: rate } = summary
  return (
    <Card title={t('title')}>
      <Loaded query={query}>
        {(balance) => (
          <div className="grid gap-x-10 gap-y-4 md:grid-cols-2">
            <div>
              <BalanceFigure balance={balance} />
              {balance.open_session_seconds > 0 && (
                <p className="text-muted mt-1">{t('open', { duration: duration(balance.open_session_seconds) })}</p>
              )}
            </div>
            {Boolean(balance.balance_seconds) && (
              <div>
                <p className="text-2xl font-semibold tracking-tight tabular-nums">
                  {days === null ? t('noRate') : t('lasts', { days })}
                </p>
                <p className="text-muted mt-1">
                  {days === null ? t('noRateText', { recent }) : t('rate', { rate: duration(rate), recent })}
                </p>
              </div>
            )}
          </div>
        )}
      </Loaded>
    </Card>
  )
}
