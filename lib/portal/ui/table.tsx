'use client'

import clsx from 'clsx'
import { SearchX } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { Button } from './button'
import { EmptyState } from './empty-state'
import { Loaded, type QueryState } from './loaded'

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
  query: QueryState<Data> & { hasNextPage?: boolean; isFetchingNextPage?: boolean; fetchNextPage?: () => unknown }
  rows: (data: Data) => Row[]
  rowKey: (row: Row) => string | number
  /** Makes the first cell a link that covers the whole row. */
  rowHref?: (row: Row) => string | undefined
  columns: Column<Row>[]
  empty: ReactNode
  /** Given only while a filter is set: then no rows means "no match", and not "empty". */
  onClearFilters?: () => void
}

/** A query's rows, with the loading, empty, no-match and error states, and "Show more" if it has pages. */
export function Table<Data, Row>(props: Props<Data, Row>) {
  const { label, query, rows, rowKey, rowHref, columns, empty, onClearFilters } = props
  const t = useTranslations('common')
  const cellClasses = ({ from, align }: Column<Row>) =>
    clsx('px-2 first:pl-4 last:pr-4 sm:px-3 sm:first:pl-5 sm:last:pr-5', from && shownFrom[from], align && 'text-right')

  const nothing = onClearFilters ? (
    <EmptyState icon={<SearchX />} title={t('noMatch.title')} description={t('noMatch.text')}>
      <Button onClick={onClearFilters}>{t('noMatch.clear')}</Button>
    </EmptyState>
  ) : (
    empty
  )

  const table = (list: Row[]) => (
    <div className="relative overflow-x-auto">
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
      {(data) => (rows(data).length > 0 ? table(rows(data)) : nothing)}
    </Loaded>
  )
}
