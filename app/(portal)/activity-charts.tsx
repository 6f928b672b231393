'use client'

import { useFormatter, useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { Area, Bar, CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from 'recharts'
import type { Output } from '@/lib/portal/ui/api'
import { useBrowserTimeZone } from '@/lib/portal/ui/local-time'

type Stats = Output<'GET /stats'>

export function AttemptsChart({ stats }: { stats: Stats }) {
  const t = useTranslations('portal.activity')
  const bar = { stackId: 'attempts', isAnimationActive: false, maxBarSize: 20 }
  return (
    <Chart title={t('attempts')} stats={stats}>
      <Bar {...bar} dataKey="delivered" name={t('delivered')} fill="var(--color-accent-solid)" />
      <Bar {...bar} dataKey="failed" name={t('failed')} fill="var(--color-danger-solid)" />
    </Chart>
  )
}

export function AnswerTimeChart({ stats }: { stats: Stats }) {
  const t = useTranslations('portal.activity')
  return (
    <Chart title={t('answerTime')} stats={stats}>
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
    </Chart>
  )
}

const axis = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } }
const day = { day: 'numeric', month: 'short' } as const
const clock = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const

function Chart({ title, stats, children }: { title: string; stats: Stats; children: ReactNode }) {
  const format = useFormatter()
  const timeZone = useBrowserTimeZone()
  const spansDays = stats.step_seconds * stats.data.length > 2 * 86_400
  return (
    <figure>
      <figcaption className="text-code text-muted mb-3">{title}</figcaption>
      <ComposedChart
        responsive
        data={stats.data}
        aria-label={title}
        className="h-44 w-full"
        margin={{ top: 8, right: 6 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...axis}
          dataKey="start"
          minTickGap={36}
          tickFormatter={(start: string) =>
            format.dateTime(new Date(start), { ...(spansDays ? day : clock), timeZone })
          }
        />
        <YAxis {...axis} width="auto" allowDecimals={false} tickFormatter={(value: number) => format.number(value)} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--color-line-strong)' }}
          separator=": "
          labelFormatter={(start) => format.dateTime(new Date(String(start)), { ...day, ...clock, timeZone })}
          formatter={(value) => format.number(Number(value))}
          wrapperClassName="rounded-lg border-line! bg-surface! text-xs shadow-float"
          labelClassName="font-medium"
          itemStyle={{ color: 'var(--color-muted)', paddingBottom: 0 }}
        />
        {children}
      </ComposedChart>
    </figure>
  )
}
