import clsx from 'clsx'
import type { ReactNode } from 'react'

type Props = {
  id?: string
  title?: ReactNode
  description?: ReactNode
  actions?: ReactNode
  /** No padding, for a table or list that runs from edge to edge. */
  flush?: boolean
  className?: string
  children?: ReactNode
}

export function Card({ id, title, description, actions, flush, className, children }: Props) {
  return (
    <section
      id={id}
      className={clsx('bg-surface shadow-card min-w-0 scroll-mt-6 overflow-clip rounded-xl border', className)}
    >
      {title && (
        <div className="flex flex-wrap items-center justify-between gap-3 border-b px-4 py-3 last:border-b-0 sm:px-5">
          <div className="min-w-0 flex-1 basis-40">
            <h2 className="font-semibold wrap-anywhere">{title}</h2>
            {description && <p className="text-code text-muted mt-0.5">{description}</p>}
          </div>
          {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      {children && <div className={clsx(!flush && 'p-4 sm:p-5')}>{children}</div>}
    </section>
  )
}
