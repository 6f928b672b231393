'use client'

import type { ComponentProps } from 'react'
import { Input } from './field'
import { useBrowserTimeZone } from './local-time'

type Props = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  value: Date | null
  onChange: (value: Date | null) => void
}

const wallClock = (date: Date) =>
  new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16)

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
