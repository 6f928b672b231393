import type { ReactNode } from 'react'

type Props = { icon: ReactNode; title: string; description?: ReactNode; as?: 'h1' | 'p'; children?: ReactNode }

/** Says why there is nothing here. Its children are the way forward. */
export function EmptyState({ icon, title, description, as: Title = 'p', children }: Props) {
  return (
    <div className="flex flex-col items-center px-4 py-12 text-center">
      <span className="bg-subtle text-muted mb-4 grid size-11 place-items-center rounded-xl border [&>svg]:size-5">
        {icon}
      </span>
      <Title className="text-base font-semibold">{title}</Title>
      {description && <p className="text-muted mt-1 max-w-md">{description}</p>}
      {children && <div className="mt-5 flex flex-wrap justify-center gap-2">{children}</div>}
    </div>
  )
}
