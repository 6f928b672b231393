import type { ReactNode } from 'react'
import { BackLink } from './back-link'

type Props = {
  title: ReactNode
  description?: ReactNode
  badges?: ReactNode
  actions?: ReactNode
  back?: { href: string; label: string }
}

export function PageHeader({ title, description, badges, actions, back }: Props) {
  return (
    <div>
      {back && <BackLink {...back} />}
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-3">
        <div className="min-w-0 flex-1 basis-72">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
            <h1 className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere sm:text-2xl">{title}</h1>
            {badges}
          </div>
          {description && <p className="text-muted mt-1 max-w-3xl wrap-anywhere">{description}</p>}
        </div>
        {actions && (
          <div className="flex max-w-full flex-wrap items-center gap-2 max-sm:w-full max-sm:*:grow">{actions}</div>
        )}
      </div>
    </div>
  )
}
