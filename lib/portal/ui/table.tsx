'use client'

import clsx from 'clsx'
import { SearchX } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { Button } from './button'
import { EmptyState } from './empty-state'
import { Loaded, type QueryState, Skeleton } from './loaded'

const shownFrom = { sm: 'max-sm:hidden', md: 'max-md:hidden', lg: 'max-lg:hidden', xl: 'max-xl:hidden' }

export type Column<Row> = {
  header: string
  cell: (row: Row) => ReactNode
  /** Left out on screens narrower than this. */
  from?: keyof typeof shownFrom
  align?: 'right'
  /** For a column of buttons: the header is only read aloud. */
  hideHeader?: boolean
  className?: string
}

type Props<Data, Row> = {
  label: string
  query: QueryState<Data> & {
    hasNextPage?: boolean
    isFetchingNextPage?: boolean
    fetchNextPage?: () => unknown
    isPlaceholderData?: boolean
  }
  rows: (data: Data) => Row[]
  rowKey: (row: Row) => string | number
  /** Makes the first cell a link that covers the whole row. */
  rowHref?: (row: Row) => string | undefined
  columns: Column<Row>[]
  empty: ReactNode
  /** Given only while a filter is set: then no rows means "no match", and not "empty". */
  onClearFilters?: () => void
  /** Why nothing may match, in place of the usual words. */
  noMatch?: ReactNode
}

/** A query's rows, with the loading, empty, no-match and error states, and "Show more" if it has pages. */
export function Table<Data, Row>(props: Props<Data, Row>) {
  const { label, query, rows, rowKey, rowHref, columns, empty, onClearFilters, noMatch } = props
  const t = useTranslations('common')
  const cellClasses = ({ from, align }: Column<Row>) =>
    clsx('px-2 first:pl-4 last:pr-4 sm:px-3 sm:first:pl-5 sm:last:pr-5', from && shownFrom[from], align && 'text-right')

  const nothing = onClearFilters ? (
    <EmptyState icon={<SearchX />} title={t('noMatch.title')} description={noMatch || t('noMatch.text')}>
      <Button onClick={onClearFilters}>{t('noMatch.clear')}</Button>
    </EmptyState>
  ) : (
    empty
  )

  const table = (list: Row[]) => (
    <div
      aria-busy={query.isPlaceholderData}
      className="relative overflow-x-auto transition-opacity aria-busy:opacity-50 aria-busy:delay-500"
    >
      <table aria-label={label} className="w-full text-left">
        <thead className="text-muted text-xs">
          <tr>
            {columns.map((column) => (
              <th
                key={column.header}
                scope="col"
                className={clsx(cellClasses(column), 'py-2.5 font-medium whitespace-nowrap')}
              >
                <span className={clsx(column.hideHeader && 'sr-only')}>{column.header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {list.map((row) => (
            <tr key={rowKey(row)} className={clsx('border-t', rowHref?.(row) && 'hover:bg-canvas relative')}>
              {columns.map((column, index) => (
                <td key={column.header} className={clsx(cellClasses(column), 'py-2.5', column.className)}>
                  {index === 0 && rowHref?.(row) ? (
                    <Link
                      href={rowHref(row)!}
                      prefetch={false}
                      className="after:outline-accent block outline-none after:absolute after:inset-0 after:-outline-offset-2 focus-visible:after:outline-2"
                    >
                      {column.cell(row)}
                    </Link>
                  ) : (
                    column.cell(row)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {query.hasNextPage && (
        <div className="border-t p-3 text-center">
          <Button size="sm" busy={query.isFetchingNextPage} onClick={() => query.fetchNextPage?.()}>
            {t('loadMore')}
          </Button>
        </div>
      )}
    </div>
  )

  // An old empty answer says nothing of what has come since.
  const data = query.error && query.data && rows(query.data).length === 0 ? undefined : query.data

  return (
    <Loaded query={{ data, error: query.error, refetch: query.refetch }}>
      {(data) => {
        // The former filter's answer stays while this one's loads. If that takes long, it must not pass for this one's.
        if (rows(data).length === 0) return query.isPlaceholderData ? <Skeleton /> : nothing
        return table(rows(data))
      }}
    </Loaded>
  )
}
