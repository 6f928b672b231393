import type { ReactNode } from 'react'
import { Brand } from './brand'
import { Preferences } from './preferences'

/** The frame of a page with no navigation: signing in, or an error. */
export function CenteredPage({ children }: { children: ReactNode }) {
  return (
    <div className="mx-auto flex min-h-dvh max-w-md flex-col justify-center gap-6 px-4 py-10">
      <header className="flex justify-center">
        <Brand />
      </header>
      <main className="bg-surface shadow-card rounded-2xl border p-6 sm:p-8">{children}</main>
      <footer className="flex justify-center">
        <Preferences />
      </footer>
    </div>
  )
}
