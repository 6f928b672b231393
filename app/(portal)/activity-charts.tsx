'use client'

import { useFormatter, useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { Area, Bar } from 'recharts'
import type { Output } from '@/lib/portal/ui/api'
import { useBrowserTimeZone } from '@/lib/portal/ui/local-time'
import { Chart } from './chart'

type Stats = Output<'GET /stats'>

export function AttemptsChart({ stats }: { stats: Stats }) {
  const t = useTranslations('portal.activity')
  const bar = { stackId: 'attempts', isAnimationActive: false, maxBarSize: 20 }
  return (
    <StatsChart title={t('attempts')} stats={stats}>
      <Bar {...bar} dataKey="delivered" name={t('delivered')} fill="var(--color-accent-solid)" />
      <Bar {...bar} dataKey="failed" name={t('failed')} fill="var(--color-danger-solid)" />
    </StatsChart>
  )
}

export function AnswerTimeChart({ stats }: { stats: Stats }) {
  const t = useTranslations('portal.activity')
  return (
    <StatsChart title={t('answerTime')} stats={stats}>
      <Area
        dataKey="average_ms"
        name={t('answerTime')}
        type="monotone"
        stroke="var(--color-accent)"
        strokeWidth={1.5}
        fill="var(--color-accent-soft)"
        // A period between two silent ones has no line, only its dot.
        dot={{ r: 1.5, fill: 'var(--color-accent)' }}
        isAnimationActive={false}
      />
    </StatsChart>
  )
}

const day = { day: 'numeric', month: 'short' } as const
const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const

function StatsChart({ title, stats, children }: { title: string; stats: Stats; children: ReactNode }) {
  const format = useFormatter()
  const timeZone = useBrowserTimeZone()
  const spansDays = stats.step_seconds * stats.data.length > 2 * 86_400
  return (
    <Chart
      title={title}
      data={stats.data}
      xKey="start"
      spellTick={(start) => format.dateTime(new Date(start), { ...(spansDays ? day : clock), timeZone })}
      spellLabel={(start) => format.dateTime(new Date(start), { ...day, ...clock, timeZone })}
    >
      {children}
    </Chart>
  )
}
