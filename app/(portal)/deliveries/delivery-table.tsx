'use client'

import { Inbox } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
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

type Props = { query: QueryState<Delivery[]>; hideEndpoint?: boolean; onClearFilters?: () => void; noMatch?: ReactNode }

const lessonOf = ({ external_id, lesson_id }: Delivery) => external_id || lesson_id

/** What has no column of its own on a narrow screen stands under the event's type. */
const below = 'text-muted line-clamp-1 w-0 min-w-full text-xs break-all'

/** The link leads to the delivery that holds up the line. It is raised above the row's own. */
function WaitsFor({ delivery: { blocked_by } }: { delivery: Delivery }) {
  const t = useTranslations('order')
  if (!blocked_by) return null
  return (
    <Link
      href={`/deliveries/${blocked_by.delivery_id}`}
      prefetch={false}
      className="link relative block w-fit py-1 text-xs sm:whitespace-nowrap"
    >
      {t('waitsFor', { event: String(blocked_by.event_id) })}
    </Link>
  )
}

export function DeliveryTable({ query, hideEndpoint, ...filtering }: Props) {
  const t = useTranslations('deliveries')
  const endpoints = useEndpoints().data?.data

  function endpointOf({ endpoint_id }: Delivery) {
    const url = endpoints?.find(({ id }) => id === endpoint_id)?.url
    return url ? <EndpointUrl url={url} /> : endpoints && t('deletedEndpoint')
  }
  const endpoint: Column<Delivery> = {
    header: t('endpoint'),
    from: 'xl',
    className: 'w-2/5 max-w-0 truncate text-muted',
    cell: endpointOf,
  }
  const columns: Column<Delivery>[] = [
    {
      header: t('event'),
      cell: (delivery) => (
        <>
          <span className="flex items-center gap-x-2 max-sm:flex-wrap">
            <code className="text-code font-medium">{delivery.type}</code>
            {delivery.sample && <Badge icon={null}>{t('sample')}</Badge>}
          </span>
          <span translate="no" className={`${below} md:hidden`}>
            {lessonOf(delivery)}
          </span>
          {!hideEndpoint && <span className={`${below} xl:hidden`}>{endpointOf(delivery)}</span>}
          <span className="text-muted text-xs sm:hidden">
            <LocalTime value={delivery.accepted_at} />
          </span>
        </>
      ),
    },
    {
      header: t('status'),
      cell: (delivery) => (
        <>
          <StatusBadge delivery={delivery} />
          <WaitsFor delivery={delivery} />
        </>
      ),
    },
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
      cell: (delivery) => <span translate="no">{lessonOf(delivery) ?? '—'}</span>,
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
      {...filtering}
      empty={<EmptyState icon={<Inbox />} title={t('empty.title')} description={t('empty.text')} />}
    />
  )
}
