import { Temporal } from 'temporal-polyfill'
import { inZone } from '@/lib/system/in-zone'

/** From `since`, and before `until`. */
export interface Period {
  since: Date
  until: Date
}

// Given no time, Temporal takes the day's first moment, also where clocks skip or repeat midnight.
const startOf = (date: Temporal.PlainDate, zone: string) => new Date(date.toZonedDateTime(zone).epochMilliseconds)

const firstDayOf = (month: string) => Temporal.PlainDate.from(`${month}-01`)

export function periodOf(month: string, zone: string): Period {
  const first = firstDayOf(month)
  return { since: startOf(first, zone), until: startOf(first.add({ months: 1 }), zone) }
}

export function daysOf(month: string, zone: string): (Period & { date: string })[] {
  const first = firstDayOf(month)
  return Array.from({ length: first.daysInMonth }, (_, days) => {
    const day = first.add({ days })
    return { date: day.toString(), since: startOf(day, zone), until: startOf(day.add({ days: 1 }), zone) }
  })
}

export const monthAt = (moment: number, zone: string) =>
  inZone(moment, zone).toPlainDate().toPlainYearMonth().toString()
