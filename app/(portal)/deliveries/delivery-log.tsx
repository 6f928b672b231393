'use client'

import { useApiPages } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { DeliveryTable } from './delivery-table'
import { FilterBar } from './filter-bar'
import { STATUS_CODE, useFilters } from './use-filters'

export function DeliveryLog() {
  const [filters, setFilters] = useFilters()
  const query = {
    ...filters,
    status_code: STATUS_CODE.test(filters.status_code ?? '') ? filters.status_code : null,
    since: filters.since?.toISOString(),
    until: filters.until?.toISOString(),
    limit: 50,
  }
  const deliveries = useApiPages('GET /deliveries', { query }, { refetchInterval: 2000, keepPrevious: true })
  const clear = Object.values(filters).some(Boolean) ? () => setFilters(null) : undefined
  return (
    <Card flush>
      <FilterBar onClear={clear} />
      <DeliveryTable query={deliveries} onClearFilters={clear} />
    </Card>
  )
}
