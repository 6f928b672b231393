'use client'

import type { ComponentProps } from 'react'
import { Input } from './field'
import { useBrowserTimeZone } from './local-time'

type Props = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  value: Date | null
  onChange: (value: Date | null) => void
}

const pad = (part: number, length = 2) => String(part).padStart(length, '0')

// Not by getTimezoneOffset: a half-typed year such as 0020 has an offset with seconds in it, which would shift the minute.
const wallClock = (date: Date) =>
  `${pad(date.getFullYear(), 4)}-${pad(date.getMonth() + 1)}-${pad(date.getDate())}T${pad(date.getHours())}:${pad(date.getMinutes())}`

/** A date and time, typed in the reader's zone. */
export function MomentInput({ value, onChange, ...props }: Props) {
  const inBrowser = useBrowserTimeZone() !== undefined
  return (
    <Input
      type="datetime-local"
      max="9999-01-01T00:00"
      value={value && inBrowser ? wallClock(value) : ''}
      onChange={({ target }) => onChange(target.value ? new Date(target.value) : null)}
      {...props}
    />
  )
}
