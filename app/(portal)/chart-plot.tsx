'use client'

import { useFormatter } from 'next-intl'
import { Area, Bar, CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from 'recharts'

const axis = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } }

export type PlotProps = {
  title: string
  data: object[]
  /** The field along the horizontal axis. */
  xKey: string
  spellTick: (x: string) => string
  spellLabel: (x: string) => string
  spellValue?: (y: number) => string
  /** Stacked, from the bottom up. */
  bars?: { dataKey: string; name: string; fill: string }[]
  area?: { dataKey: string; name: string; type?: 'monotone' }
}

export function ChartPlot({ title, data, xKey, spellTick, spellLabel, spellValue, bars, area }: PlotProps) {
  const format = useFormatter()
  const spellNumber = (value: number) => format.number(value)
  return (
    <ComposedChart responsive data={data} aria-label={title} className="size-full" margin={{ top: 8, right: 6 }}>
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
      {bars?.map((bar) => (
        <Bar key={bar.dataKey} {...bar} stackId="all" maxBarSize={20} isAnimationActive={false} />
      ))}
      {area && (
        <Area
          {...area}
          stroke="var(--color-accent)"
          strokeWidth={1.5}
          fill="var(--color-accent-soft)"
          // A period between two silent ones has no line, only its dot.
          dot={{ r: 1.5, fill: 'var(--color-accent)' }}
          isAnimationActive={false}
        />
      )}
    </ComposedChart>
  )
}
