'use client'

import { Inbox } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Delivery } from '@/lib/contract/deliveries'
import { Badge } from '@/lib/portal/ui/badge'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import type { QueryState } from '@/lib/portal/ui/loaded'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { type Column, Table } from '@/lib/portal/ui/table'
import { EndpointUrl } from '../endpoints/endpoint-url'
import { useEndpoints } from '../endpoints/use-endpoints'
import { Outcome } from './outcome'
import { StatusBadge } from './status-badge'

type Props = { query: QueryState<Delivery[]>; hideEndpoint?: boolean; onClearFilters?: () => void }

export function DeliveryTable({ query, hideEndpoint, onClearFilters }: Props) {
  const t = useTranslations('deliveries')
  const endpoints = useEndpoints().data?.data

  const endpoint: Column<Delivery> = {
    header: t('endpoint'),
    from: 'xl',
    className: 'w-2/5 max-w-0 truncate text-muted',
    cell: ({ endpoint_id }) => {
      const url = endpoints?.find(({ id }) => id === endpoint_id)?.url
      return url ? <EndpointUrl url={url} /> : endpoints && t('deletedEndpoint')
    },
  }
  const columns: Column<Delivery>[] = [
    {
      header: t('event'),
      cell: ({ type, sample, accepted_at }) => (
        <>
          <span className="flex items-center gap-x-2 max-sm:flex-wrap">
            <code className="text-code font-medium">{type}</code>
            {sample && <Badge icon={null}>{t('sample')}</Badge>}
          </span>
          <span className="text-muted text-xs sm:hidden">
            <LocalTime value={accepted_at} />
          </span>
        </>
      ),
    },
    { header: t('status'), cell: (delivery) => <StatusBadge delivery={delivery} /> },
    {
      header: t('answer'),
      from: 'sm',
      className: 'whitespace-nowrap',
      cell: ({ last_status_code, last_error }) => (
        <span className={last_error ? 'text-danger' : 'text-muted'}>
          <Outcome statusCode={last_status_code} error={last_error} />
        </span>
      ),
    },
    {
      header: t('lesson'),
      from: 'md',
      className: 'w-1/4 max-w-0 truncate text-muted',
      cell: ({ external_id, lesson_id }) => <span translate="no">{external_id ?? lesson_id ?? '—'}</span>,
    },
    ...(hideEndpoint ? [] : [endpoint]),
    {
      header: t('attempts'),
      from: 'md',
      align: 'right',
      className: 'text-muted tabular-nums',
      cell: (row) => row.attempt_count,
    },
    {
      header: t('accepted'),
      from: 'sm',
      align: 'right',
      className: 'text-muted',
      cell: ({ accepted_at }) => <LocalTime value={accepted_at} />,
    },
  ]

  return (
    <Table
      label={t('title')}
      query={query}
      rows={(rows) => rows}
      rowKey={({ id }) => id}
      rowHref={({ id }) => `/deliveries/${id}`}
      columns={columns}
      onClearFilters={onClearFilters}
      empty={<EmptyState icon={<Inbox />} title={t('empty.title')} description={t('empty.text')} />}
    />
  )
}
