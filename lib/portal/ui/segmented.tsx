'use client'

import { RadioGroup } from 'radix-ui'
import type { ReactNode } from 'react'

type Props<Value> = {
  label: string
  value: Value
  onChange: (value: Value) => void
  /** `name` is what is read aloud when the label is an icon or an abbreviation. */
  options: { value: Value; label: ReactNode; name?: string; lang?: string }[]
}

/** One choice among a few, all in sight. */
export function Segmented<Value extends string>({ label, value, onChange, options }: Props<Value>) {
  return (
    <RadioGroup.Root
      aria-label={label}
      value={value}
      onValueChange={(next) => onChange(next as Value)}
      className="bg-subtle inline-flex max-w-full flex-wrap rounded-lg border p-0.5"
    >
      {options.map((option) => (
        <RadioGroup.Item
          key={option.value}
          value={option.value}
          aria-label={option.name}
          title={option.name}
          lang={option.lang}
          className="text-muted hover:text-ink aria-checked:bg-surface aria-checked:text-ink aria-checked:ring-line flex h-7 items-center rounded-md px-2.5 text-xs font-medium whitespace-nowrap aria-checked:ring"
        >
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  )
}
