import clsx from 'clsx'
import { ChevronRight } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'

type Props = ComponentProps<'details'> & { summary: ReactNode }

/** A row that opens, for the inside of a flush card. */
export function Disclosure({ summary, className, children, ...props }: Props) {
  return (
    <details className={clsx('[&[open]>summary>svg]:rotate-90', className)} {...props}>
      <summary className="hover:bg-canvas flex list-none items-center gap-2 px-4 py-3 -outline-offset-2 sm:px-5 [&::-webkit-details-marker]:hidden">
        <ChevronRight className="text-muted" />
        <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-1">{summary}</span>
      </summary>
      <div className="space-y-4 px-4 pt-2 pb-5 sm:pr-5 sm:pl-11">{children}</div>
    </details>
  )
}
