'use client'

import { School } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { parseAsString, useQueryState } from 'nuqs'
import { useDeferredValue } from 'react'
import { Backlog } from '@/app/(portal)/endpoints/backlog'
import { limits } from '@/lib/contract/limits'
import type { PartnerHealth } from '@/lib/contract/operations/accounts'
import { useApiPages } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { Input } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { PartnerStatus } from './partner-status'

/** A partner whose health changes between two pages' requests is on both. */
const eachOnce = (partners: PartnerHealth[]) => [...new Map(partners.map((each) => [each.id, each])).values()]

const nameOf = ({ id, name }: PartnerHealth) => (
  <>
    <span translate="no" className="line-clamp-2 font-medium wrap-anywhere">
      {name}
    </span>
    <code className="text-muted line-clamp-1 text-xs wrap-anywhere">{id}</code>
  </>
)

function Health({ status, missed, failing_since: since }: PartnerHealth) {
  const t = useTranslations('accounts.console')
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
      <PartnerStatus status={status} missed={missed} />
      {since && (
        <span className="text-muted text-xs max-sm:hidden">
          {t.rich('began', { ago: () => <LocalTime value={since} format="relative" /> })}
        </span>
      )}
    </span>
  )
}

const lastDeliveryOf = ({ last_delivered_at }: PartnerHealth) =>
  last_delivered_at ? <LocalTime value={last_delivered_at} /> : <span className="text-muted">—</span>

export function PartnerList() {
  const t = useTranslations('accounts.console')
  const [search, setSearch] = useQueryState('q', parseAsString.withDefault(''))
  const q = useDeferredValue(search.trim())
  const options = { refetchInterval: 15_000, keepPrevious: true }
  const query = useApiPages('GET /platform/partners', { query: { q, limit: 50 } }, options)
  return (
    <Card flush>
      <div className="border-b px-4 py-3 sm:px-5">
        <Input
          type="search"
          aria-label={t('search')}
          placeholder={t('search')}
          maxLength={limits.textLength}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          className="sm:max-w-80"
        />
      </div>
      <Table
        label={t('title')}
        query={query}
        rows={eachOnce}
        rowKey={({ id }) => id}
        rowHref={({ id }) => `/admin/partners/${id}`}
        onClearFilters={q ? () => setSearch(null) : undefined}
        empty={<EmptyState icon={<School />} title={t('emptyTitle')} description={t.rich('emptyText', richTags)} />}
        columns={[
          { header: t('partner'), cell: nameOf },
          { header: t('status'), cell: (partner) => <Health {...partner} /> },
          { header: t('endpoints'), from: 'xl', align: 'right', cell: ({ endpoints }) => endpoints },
          { header: t('pending'), align: 'right', cell: ({ pending }) => <Backlog pending={pending} /> },
          { header: t('lastDelivery'), from: 'md', align: 'right', cell: lastDeliveryOf },
        ]}
      />
    </Card>
  )
}
