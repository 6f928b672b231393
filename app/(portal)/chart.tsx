'use client'

import { useFormatter } from 'next-intl'
import type { ReactNode } from 'react'
import { CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from 'recharts'

const axis = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } }

type Props = {
  title: string
  legend?: ReactNode
  data: object[]
  /** The field along the horizontal axis. */
  xKey: string
  spellTick: (x: string) => string
  spellLabel: (x: string) => string
  spellValue?: (y: number) => string
  children: ReactNode
}

/** The frame, axes and tooltip around some bars or areas. */
export function Chart({ title, legend, data, xKey, spellTick, spellLabel, spellValue, children }: Props) {
  const format = useFormatter()
  const spellNumber = (value: number) => format.number(value)
  return (
    <figure>
      <figcaption className="text-code text-muted mb-3 flex flex-wrap items-center gap-x-4 gap-y-1">
        <span className="mr-auto">{title}</span>
        {legend}
      </figcaption>
      <ComposedChart responsive data={data} aria-label={title} className="h-44 w-full" margin={{ top: 8, right: 6 }}>
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis {...axis} dataKey={xKey} minTickGap={36} tickFormatter={spellTick} />
        <YAxis {...axis} width="auto" allowDecimals={false} tickFormatter={spellNumber} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: 'var(--color-line-strong)' }}
          separator=": "
          labelFormatter={(x) => spellLabel(String(x))}
          formatter={(y) => (spellValue ?? spellNumber)(Number(y))}
          wrapperClassName="rounded-lg border-line! bg-surface! text-xs shadow-float"
          labelClassName="font-medium"
          itemStyle={{ color: 'var(--color-muted)', paddingBottom: 0 }}
        />
        {children}
      </ComposedChart>
    </figure>
  )
}
