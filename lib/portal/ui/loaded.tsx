'use client'

import { TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { type ReactNode, useState } from 'react'
import { isNotFound } from './api'
import { Button } from './button'
import { EmptyState } from './empty-state'
import { Notice } from './notice'
import { isSessionProblem, SessionAction, useProblemText } from './problem'

export type QueryState<Data> = { data: Data | undefined; error: Error | null; refetch: () => unknown }

type Props<Data> = { query: QueryState<Data>; children: (data: Data) => ReactNode }

/** After these, what was loaded before is no longer the reader's, or no longer there. */
export const voidsData = (error: Error | null) => isSessionProblem(error) || isNotFound(error)

/** Shows a query's data, or that it is loading, or why it failed. A failure never looks like an empty list. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  const { data, refetch } = query
  const error = useSteadyError(query)
  const t = useTranslations('common')
  const problemText = useProblemText()
  const action = isSessionProblem(error) ? (
    <SessionAction error={error} />
  ) : (
    <Button onClick={() => refetch()}>{t('retry')}</Button>
  )

  if (error && (data === undefined || voidsData(error))) {
    return (
      <div role="alert">
        <EmptyState
          icon={<TriangleAlert />}
          title={t(isNotFound(error) ? 'gone' : 'loadFailed')}
          description={problemText(error)}
        >
          {!isNotFound(error) && action}
        </EmptyState>
      </div>
    )
  }
  if (data === undefined) return <Skeleton />
  return (
    <>
      {error && (
        <Notice role="alert" tone="warning" title={t('stale')} action={action} className="m-3">
          {problemText(error)}
        </Notice>
      )}
      {children(data)}
    </>
  )
}

/** A query with no data forgets its error at each new try, which would make the message blink. */
function useSteadyError({ data, error }: QueryState<unknown>) {
  const [last, setLast] = useState(error)
  const steady = error ?? (data === undefined ? last : null)
  if (steady !== last) setLast(steady)
  return steady
}

export function Skeleton() {
  const t = useTranslations('common')
  return (
    <div role="status" aria-busy className="space-y-4 p-5 motion-safe:animate-pulse">
      <span className="sr-only">{t('loading')}</span>
      {['w-2/3', 'w-full', 'w-5/6', 'w-1/2'].map((width) => (
        <div key={width} className={`bg-line h-4 rounded ${width}`} />
      ))}
    </div>
  )
}
