'use client'

import { useFormatter, useTranslations } from 'next-intl'
import type { DayStatement } from '@/lib/contract/statements'
import { Chart } from '../chart'
import { useDuration } from '../lessons/use-duration'

const uses = [
  ['charged', 'var(--color-accent-solid)'],
  ['uncovered', 'var(--color-danger-solid)'],
  ['unmetered', 'var(--color-line-strong)'],
] as const

export function DayCharts({ days }: { days: DayStatement[] }) {
  const t = useTranslations('billing.days')
  const format = useFormatter()
  const duration = useDuration()
  if (!days.some((day) => day.sessions || day.opening_seconds || day.closing_seconds)) {
    return <p className="text-muted px-4 py-10 text-center">{t('empty')}</p>
  }

  // Drawn in minutes, so that the axes fall on round numbers.
  const data = days.map((day) => ({
    date: day.date,
    balance: day.closing_seconds / 60,
    ...Object.fromEntries(uses.map(([use]) => [use, day[`${use}_seconds`] / 60])),
  }))
  const spellDay = (date: string) =>
    format.dateTime(new Date(date), { day: 'numeric', month: 'short', timeZone: 'UTC' })
  const chart = {
    data,
    xKey: 'date',
    spellTick: spellDay,
    spellLabel: spellDay,
    spellValue: (minutes: number) => duration(Math.round(minutes * 60)),
  }
  const shown = uses.filter(([use]) => use === 'charged' || days.some((day) => day[`${use}_seconds`] > 0))
  const legend = shown.map(([use, colour]) => (
    <span key={use} className="flex items-center gap-1.5 text-xs">
      <span className="size-2 rounded-xs" style={{ background: colour }} />
      {t(use)}
    </span>
  ))

  return (
    <div className="grid grid-cols-1 items-end gap-6 p-4 sm:p-5 md:grid-cols-2">
      <Chart
        {...chart}
        title={t('use')}
        legend={legend}
        bars={shown.map(([use, fill]) => ({ dataKey: use, name: t(use), fill }))}
      />
      <Chart {...chart} title={t('balance')} area={{ dataKey: 'balance', name: t('closing') }} />
    </div>
  )
}
