import type { ReactNode } from 'react'

/** Names and values, side by side where there is room. Holds `Fact`s. */
export function Facts({ children }: { children: ReactNode }) {
  return <dl className="@container space-y-3">{children}</dl>
}

export function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className="grid gap-x-4 gap-y-0.5 @sm:grid-cols-[min(30%,11rem)_1fr]">
      <dt className="text-muted">{label}</dt>
      <dd className="min-w-0 wrap-anywhere">{children}</dd>
    </div>
  )
}
