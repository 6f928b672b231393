'use client'

import { ChevronLeft, ChevronRight } from 'lucide-react'
import { useFormatter, useTranslations } from 'next-intl'
import { createParser, useQueryState } from 'nuqs'
import { Button } from '@/lib/portal/ui/button'
import { Select } from '@/lib/portal/ui/field'

const parseAsMonth = createParser({
  parse: (text) => (/^2\d{3}-(0[1-9]|1[0-2])$/.test(text) ? text : null),
  serialize: String,
})

/** The chosen month, as `YYYY-MM`. It lives in the URL. */
export function useMonth(current: string) {
  const [month, setMonth] = useQueryState('month', parseAsMonth.withOptions({ history: 'push' }))
  return [month ?? current, setMonth] as const
}

export function addMonths(month: string, count: number) {
  const date = new Date(month)
  date.setUTCMonth(date.getUTCMonth() + count)
  return date.toISOString().slice(0, 7)
}

/** Spells a month as "January 2027". */
export function useMonthName() {
  const format = useFormatter()
  return (month: string) => {
    const name = format.dateTime(new Date(month), { month: 'long', timeZone: 'UTC' })
    return `${name[0]!.toUpperCase()}${name.slice(1)} ${month.slice(0, 4)}`
  }
}

type Props = { month: string; first: string; last: string; onChange: (month: string) => void }

export function MonthPicker({ month, first, last, onChange }: Props) {
  const t = useTranslations('billing.month')
  const nameOf = useMonthName()
  const months = new Set([month])
  for (let each = first; each <= last; each = addMonths(each, 1)) months.add(each)
  const step = (count: number) => ({
    size: 'icon' as const,
    className: 'size-9',
    onClick: () => onChange(addMonths(month, count)),
  })
  return (
    <div className="flex items-center gap-2">
      <Button {...step(-1)} icon={<ChevronLeft />} aria-label={t('previous')} disabled={month <= first} />
      <Select aria-label={t('label')} className="grow" value={month} onChange={({ target }) => onChange(target.value)}>
        {[...months]
          .sort()
          .reverse()
          .map((each) => (
            <option key={each} value={each}>
              {nameOf(each)}
            </option>
          ))}
      </Select>
      <Button {...step(1)} icon={<ChevronRight />} aria-label={t('next')} disabled={month >= last} />
    </div>
  )
}
