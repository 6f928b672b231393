'use client'

import clsx from 'clsx'
import { useFormatter, useTranslations } from 'next-intl'
import { useDuration } from '@/app/(portal)/lessons/use-duration'
import { useApiQuery } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Loaded } from '@/lib/portal/ui/loaded'

/** An engine that keeps up starts a due delivery well within this. */
const LATE_SECONDS = 60

export function Totals() {
  const t = useTranslations('accounts.console.totals')
  const format = useFormatter()
  const query = useApiQuery('GET /platform/overview', {}, { refetchInterval: 15_000 })
  return (
    <Card flush>
      <Loaded query={query}>
        {({ partners, failing_partners: failing, pending, delay_seconds: delay }) => (
          <dl className="bg-line grid grid-cols-2 gap-px md:grid-cols-4">
            <Total label={t('partners')} value={format.number(partners)} />
            <Total label={t('failing')} value={format.number(failing)} alarming={failing > 0} />
            <Total label={t('pending')} value={format.number(pending)} />
            <DelayTotal label={t('delay')} seconds={delay} />
          </dl>
        )}
      </Loaded>
    </Card>
  )
}

export function DelayTotal({ label, seconds }: { label: string; seconds: number }) {
  const t = useTranslations('accounts.console.totals')
  const duration = useDuration()
  const value = seconds < 1 ? t('noDelay') : duration(Math.round(seconds))
  return <Total label={label} value={value} alarming={seconds > LATE_SECONDS} />
}

export function Total({ label, value, alarming }: { label: string; value: string; alarming?: boolean }) {
  return (
    <div className="bg-surface px-4 py-4 sm:px-5">
      <dt className="text-muted text-code">{label}</dt>
      <dd className={clsx('mt-1 text-2xl font-semibold tracking-tight tabular-nums', alarming && 'text-danger')}>
        {value}
      </dd>
    </div>
  )
}
