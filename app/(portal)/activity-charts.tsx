'use client'

import { useFormatter, useTranslations } from 'next-intl'
import type { Output } from '@/lib/portal/ui/api'
import { useBrowserTimeZone } from '@/lib/portal/ui/local-time'
import { Chart } from './chart'
import type { PlotProps } from './chart-plot'

type Stats = Output<'GET /stats'>

export function AttemptsChart({ stats }: { stats: Stats }) {
  const t = useTranslations('portal.activity')
  const bars = [
    { dataKey: 'delivered', name: t('delivered'), fill: 'var(--color-accent-solid)' },
    { dataKey: 'failed', name: t('failed'), fill: 'var(--color-danger-solid)' },
  ]
  return <StatsChart title={t('attempts')} stats={stats} bars={bars} />
}

export function AnswerTimeChart({ stats }: { stats: Stats }) {
  const t = useTranslations('portal.activity')
  const title = t('answerTime')
  return <StatsChart title={title} stats={stats} area={{ dataKey: 'average_ms', name: title, type: 'monotone' }} />
}

const day = { day: 'numeric', month: 'short' } as const
const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const

function StatsChart({ stats, ...plot }: { stats: Stats } & Pick<PlotProps, 'title' | 'bars' | 'area'>) {
  const format = useFormatter()
  const timeZone = useBrowserTimeZone()
  const spansDays = stats.step_seconds * stats.data.length > 2 * 86_400
  return (
    <Chart
      {...plot}
      data={stats.data}
      xKey="start"
      spellTick={(start) => format.dateTime(new Date(start), { ...(spansDays ? day : clock), timeZone })}
      spellLabel={(start) => format.dateTime(new Date(start), { ...day, ...clock, timeZone })}
    />
  )
}
