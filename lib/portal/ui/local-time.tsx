'use client'

import { useFormatter, useNow } from 'next-intl'
import { useSyncExternalStore } from 'react'

const formats = {
  dateTime: { day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' },
  date: { day: 'numeric', month: 'short', year: 'numeric' },
  time: { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' },
} as const

/** The reader's time zone; undefined on the server, which cannot know it. */
export function useBrowserTimeZone() {
  return useSyncExternalStore(
    () => () => {},
    () => new Intl.DateTimeFormat().resolvedOptions().timeZone,
    () => undefined,
  )
}

type Props = { value: string | Date; format?: keyof typeof formats | 'relative'; zone?: string }

/** A moment in the reader's zone or the given one, with UTC on hover. */
export function LocalTime({ value, format = 'dateTime', zone }: Props) {
  const formatter = useFormatter()
  const timeZone = useBrowserTimeZone()
  const now = useNow({ updateInterval: format === 'relative' ? 1000 : undefined })
  const date = new Date(value)
  const iso = date.toISOString()
  const year = format === 'dateTime' && date.getFullYear() !== now.getFullYear() && ({ year: 'numeric' } as const)
  const text = () =>
    format === 'relative'
      ? formatter.relativeTime(date, now)
      : formatter.dateTime(date, { ...formats[format], ...year, timeZone: zone ?? timeZone })
  return (
    // Positioned, so that its hover works above a row's link.
    <time
      dateTime={iso}
      title={`${iso.slice(0, 10)} ${iso.slice(11, 19)} UTC`}
      className="relative whitespace-nowrap tabular-nums"
    >
      {timeZone ? text() : '…'}
    </time>
  )
}
