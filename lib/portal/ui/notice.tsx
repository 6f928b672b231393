import clsx from 'clsx'
import type { ReactNode } from 'react'
import { type Tone, tones } from './tone'

type Props = {
  tone?: Tone
  icon?: ReactNode
  title?: ReactNode
  action?: ReactNode
  role?: 'alert' | 'status'
  className?: string
  children?: ReactNode
}

export function Notice({ tone = 'info', icon, title, action, role, className, children }: Props) {
  return (
    <div
      role={role}
      className={clsx('flex flex-wrap items-center gap-3 rounded-xl px-4 py-3', tones[tone].colours, className)}
    >
      <div className="flex min-w-0 flex-1 basis-64 gap-3">
        <span className="mt-0.5">{icon ?? tones[tone].icon}</span>
        <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
          {title && <p className="font-semibold">{title}</p>}
          {children && <div className="text-ink">{children}</div>}
        </div>
      </div>
      {action && <div className="text-ink flex flex-wrap gap-2 pl-7">{action}</div>}
    </div>
  )
}
