'use client'

import { useTranslations } from 'next-intl'
import { type ComponentProps, useState } from 'react'
import { Input } from './field'
import { useBrowserTimeZone } from './local-time'

type Props = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  value: Date | null
  onChange: (value: Date | null) => void
}

const pad = (part: number, length = 2) => String(part).padStart(length, '0')

// Not by getTimezoneOffset: a half-typed year such as 0020 has an offset with seconds in it, which would shift the minute.
const wallClock = (date: Date) => ({
  day: `${pad(date.getFullYear(), 4)}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}`,
  time: `${pad(date.getHours())}:${pad(date.getMinutes())}`,
})

const MIDNIGHT = '00:00'

/**
 * A date and a time, typed in the reader's zone. With no time it is the day's start.
 * Two inputs, since a `datetime-local` one has no value at all until both are filled in.
 */
export function MomentInput({ value, onChange, ...props }: Props) {
  const t = useTranslations('common')
  const inBrowser = useBrowserTimeZone() !== undefined
  // A time that `value` cannot hold: one with no day yet, or a midnight that was typed.
  const [looseTime, setLooseTime] = useState('')
  const stored = value && inBrowser ? wallClock(value) : undefined
  const day = stored?.day ?? ''
  const time = stored && stored.time !== MIDNIGHT ? stored.time : looseTime

  function change(day: string, time: string) {
    setLooseTime(!day || time === MIDNIGHT ? time : '')
    onChange(day ? new Date(`${day}T${time || MIDNIGHT}`) : null)
  }

  return (
    <div className="flex flex-wrap gap-2">
      <Input
        type="date"
        className="flex-[3_0_9rem]"
        max="9999-01-01"
        value={day}
        onChange={({ target }) => change(target.value, time)}
        {...props}
      />
      <Input
        type="time"
        className="flex-[1_0_7.75rem]"
        aria-label={t('timeOfDay')}
        value={time}
        onChange={({ target }) => change(day, target.value)}
      />
    </div>
  )
}
