import type { ReactNode } from 'react'

export function Intro({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="space-y-1.5">
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      {children && <p className="text-muted wrap-anywhere">{children}</p>}
    </div>
  )
}
