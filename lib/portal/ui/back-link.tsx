'use client'

import { ChevronLeft } from 'lucide-react'
import Link from 'next/link'
import { usePathname, useSearchParams } from 'next/navigation'
import { useEffect, useSyncExternalStore } from 'react'

const KEY = 'last pages'

/** This tab's page and the one before it, each with its query string. */
const lastPages = () => JSON.parse(sessionStorage.getItem(KEY) ?? '[]') as { path: string; query: string }[]

/** Call it once, around every page that has a `BackLink`. */
export function useNoteLastPages() {
  const path = usePathname()
  const query = useSearchParams().toString()
  useEffect(() => {
    const before = lastPages().find((page) => page.path !== path)
    sessionStorage.setItem(KEY, JSON.stringify([{ path, query }, ...(before ? [before] : [])]))
  }, [path, query])
}

/** Leads up to a list. If the reader came from that list, it keeps the filters. */
export function BackLink({ href, label }: { href: string; label: string }) {
  const query = useSyncExternalStore(
    () => () => {},
    () => lastPages().find(({ path }) => path === href)?.query,
    () => undefined,
  )
  return (
    <Link
      href={query ? `${href}?${query}` : href}
      className="text-muted hover:text-ink mb-2 -ml-1 inline-flex items-center gap-0.5 py-0.5"
    >
      <ChevronLeft />
      {label}
    </Link>
  )
}
