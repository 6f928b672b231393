'use client'

import { useTranslations } from 'next-intl'
import type { Delivery } from '@/lib/contract/deliveries'
import { useApiPages } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { richTags } from '@/lib/portal/ui/inline-code'
import { DeliveryTable } from './delivery-table'
import { FilterBar } from './filter-bar'
import { STATUS_CODE, useFilters } from './use-filters'

const hasId = ({ event_id, lesson_id, external_id }: Delivery, id: string) =>
  [String(event_id), lesson_id?.trim(), external_id?.trim()].includes(id)

export function DeliveryLog() {
  const t = useTranslations('deliveries.filters')
  const [filters, setFilters] = useFilters()
  const query = {
    ...filters,
    match: filters.q && (filters.match ?? 'auto'),
    status_code: STATUS_CODE.test(filters.status_code ?? '') ? filters.status_code : null,
    since: filters.since?.toISOString(),
    until: filters.until?.toISOString(),
    limit: 50,
  }
  const q = filters.q?.trim()
  const deliveries = useApiPages('GET /deliveries', { query }, { refetchInterval: q ? 5000 : 2000, keepPrevious: true })
  const showsWhole = q && filters.match !== 'part' && deliveries.data?.some((delivery) => hasId(delivery, q))
  const clear = Object.values(filters).some(Boolean) ? () => setFilters(null) : undefined
  return (
    <Card flush>
      <FilterBar onClear={clear} />
      {showsWhole && (
        <p className="text-muted border-b px-4 py-2 text-xs sm:px-5">
          {t('wholeId')}{' '}
          <button type="button" className="link text-left" onClick={() => setFilters({ match: 'part' })}>
            {t('findPart')}
          </button>
        </p>
      )}
      <DeliveryTable query={deliveries} onClearFilters={clear} noMatch={q && t.rich('noMatch', richTags)} />
    </Card>
  )
}
