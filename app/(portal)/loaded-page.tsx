'use client'

import type { ComponentProps, ReactNode } from 'react'
import { Card } from '@/lib/portal/ui/card'
import { Loaded, type QueryState, voidsData } from '@/lib/portal/ui/loaded'
import { PageHeader } from '@/lib/portal/ui/page-header'

type Props<Data> = Pick<ComponentProps<typeof PageHeader>, 'title' | 'back'> & {
  query: QueryState<Data>
  children: (data: Data) => ReactNode
}

/** For a page whose very heading comes from its data: until that arrives, it stands under a plain one. */
export function LoadedPage<Data>({ query, children, ...header }: Props<Data>) {
  const loaded = <Loaded query={query}>{children}</Loaded>
  if (query.data !== undefined && !voidsData(query.error)) return loaded
  return (
    <>
      <PageHeader {...header} />
      <Card flush>{loaded}</Card>
    </>
  )
}
