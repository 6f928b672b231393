import clsx from 'clsx'
import type { ReactNode } from 'react'
import { type Tone, tones } from './tone'

/** A status. `icon={null}` makes it a plain tag. */
export function Badge({ tone = 'neutral', icon, children }: { tone?: Tone; icon?: ReactNode; children: ReactNode }) {
  return (
    <span
      className={clsx(
        'inline-flex items-center gap-1 rounded-md px-1.5 py-0.5 align-middle text-xs font-medium whitespace-nowrap [&>svg]:size-3.5',
        tones[tone].colours,
      )}
    >
      {icon === undefined ? tones[tone].icon : icon}
      {children}
    </span>
  )
}
