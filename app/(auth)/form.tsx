import type { ReactNode } from 'react'

type Props<Name extends string> = { onValues: (values: Record<Name, string>) => void; children: ReactNode }

/** A column of named text fields. */
export function Form<Name extends string>({ onValues, children }: Props<Name>) {
  return (
    <form
      // Until scripts have loaded, a form of this method sends nothing, where any other would send the password.
      method="dialog"
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault()
        onValues(Object.fromEntries(new FormData(event.currentTarget)) as Record<Name, string>)
      }}
    >
      {children}
    </form>
  )
}
