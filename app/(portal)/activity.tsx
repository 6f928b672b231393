'use client'

import { useFormatter, useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import { useApiQuery } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Segmented } from '@/lib/portal/ui/segmented'
import { AnswerTimeChart, AttemptsChart } from './activity-charts'
import { periods } from './periods'

/** Totals and charts of attempts, for one endpoint or for all. */
export function Activity({ endpointId }: { endpointId?: string }) {
  const t = useTranslations('portal.activity')
  const format = useFormatter()
  const [range, setRange] = useQueryState('range', parseAsStringLiteral(periods).withDefault('24h'))
  const stats = useApiQuery(
    'GET /stats',
    { query: { range, endpoint_id: endpointId } },
    { refetchInterval: 10_000, keepPrevious: true },
  )
  const options = periods.map((value) => ({ value, label: t(`periods.${value}`) }))

  return (
    <Card
      flush
      title={t('title')}
      actions={<Segmented label={t('period')} value={range} onChange={setRange} options={options} />}
    >
      <Loaded query={stats}>
        {(data) => {
          const { delivered, failed, average_ms } = data.total
          const attempts = delivered + failed
          // Rounded down, so that one failure among thousands never reads as 100%.
          const share = Math.floor((delivered / attempts) * 1000) / 1000
          return (
            <>
              <dl className="bg-line grid grid-cols-2 gap-px border-b md:grid-cols-4">
                <Figure label={t('delivered')} value={format.number(delivered)} swatch="bg-accent-solid" />
                <Figure label={t('failed')} value={format.number(failed)} swatch="bg-danger-solid" />
                <Figure
                  label={t('successRate')}
                  value={attempts ? format.number(share, { style: 'percent', maximumFractionDigits: 1 }) : '—'}
                />
                <Figure label={t('averageTime')} value={average_ms === null ? '—' : t('ms', { ms: average_ms })} />
              </dl>
              {attempts === 0 ? (
                <p className="text-muted px-4 py-10 text-center">{t('empty')}</p>
              ) : (
                <div className="grid grid-cols-1 gap-6 p-4 sm:p-5 md:grid-cols-2">
                  <AttemptsChart stats={data} />
                  <AnswerTimeChart stats={data} />
                </div>
              )}
            </>
          )
        }}
      </Loaded>
    </Card>
  )
}

function Figure({ label, value, swatch }: { label: string; value: string; swatch?: string }) {
  return (
    <div className="bg-surface flex flex-col justify-between px-4 py-3.5 sm:px-5">
      <dt className="text-code text-muted flex items-center gap-2">
        {swatch && <span className={`size-2 shrink-0 rounded-xs ${swatch}`} />}
        {label}
      </dt>
      <dd className="mt-1 text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
    </div>
  )
}
