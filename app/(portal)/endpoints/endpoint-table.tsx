'use client'

import { Webhook } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { type Column, Table } from '@/lib/portal/ui/table'
import { Backlog } from './backlog'
import { EndpointBadges } from './endpoint-badges'
import { EndpointUrl } from './endpoint-url'
import { receivesOf } from './endpoint-values'
import { useEndpoints } from './use-endpoints'

export function EndpointTable({ brief }: { brief?: boolean }) {
  const t = useTranslations('endpoints')
  const words = useTranslations('platform.filter')
  const events: Column<Endpoint> = {
    header: t('events'),
    from: 'md',
    className: 'whitespace-nowrap text-muted',
    cell: ({ event_types, sandbox }) => {
      if (sandbox) return t('samplesOnly')
      const receives = receivesOf(event_types)
      return receives === 'chosen' ? t('someEvents', { count: event_types!.length }) : words(receives)
    },
  }
  const columns: Column<Endpoint>[] = [
    {
      header: t('endpoint'),
      className: 'w-full max-w-0',
      cell: ({ url, description }) => (
        <>
          <EndpointUrl url={url} className="line-clamp-3 font-medium wrap-anywhere" />
          <span translate="no" className="text-code text-muted block truncate">
            {description}
          </span>
        </>
      ),
    },
    { header: t('state'), cell: (endpoint) => <EndpointBadges endpoint={endpoint} /> },
    ...(brief ? [] : [events]),
    { header: t('waiting'), from: 'sm', align: 'right', cell: ({ health }) => <Backlog pending={health.pending} /> },
    {
      header: t('lastDelivered'),
      from: 'sm',
      align: 'right',
      className: 'text-muted',
      cell: ({ health }) => (health.last_delivered_at ? <LocalTime value={health.last_delivered_at} /> : '—'),
    },
  ]
  return (
    <Table
      label={t('title')}
      query={useEndpoints()}
      rows={({ data }) => data}
      rowKey={({ id }) => id}
      rowHref={({ id }) => `/endpoints/${id}`}
      columns={columns}
      empty={<EmptyState icon={<Webhook />} title={t('empty.title')} description={t('empty.text')} />}
    />
  )
}
