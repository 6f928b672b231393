import type { Delivery, DeliveryQuery } from '@/lib/contract/deliveries'
import { db, ROWS_AT_ONCE } from '@/lib/system/database'
import { deliveryFinder } from './find-deliveries'
import { asCancelled, findCancelling } from './finish-cancellations'
import { presentDelivery } from './present-delivery'
import { searchDeliveries } from './search-deliveries'

export async function listDeliveries(partnerId: string, query: DeliveryQuery) {
  const { q, match, limit } = query
  const cancelling = await findCancelling(partnerId)
  const find = await deliveryFinder(partnerId, query, cancelling)
  const found = await (q ? searchDeliveries(partnerId, { q, match }, find, limit + 1) : find(limit + 1))
  const ids = found.map(({ id }) => id)
  const page = ids.slice(0, limit)
  const data: Delivery[] = []
  for (let from = 0; from < page.length; from += ROWS_AT_ONCE) {
    const rows = await db().delivery.findMany({
      where: { id: { in: page.slice(from, from + ROWS_AT_ONCE) } },
      include: { event: true },
      orderBy: [{ eventId: 'desc' }, { endpointId: 'desc' }],
    })
    // Retention may take an event between these queries.
    for (const row of rows.filter(({ event }) => event)) {
      data.push(presentDelivery(cancelling.includes(row.endpointId) ? asCancelled(row) : row))
    }
  }
  const last = ids.length > limit ? data.at(-1) : undefined
  return { data, next_cursor: last ? `${last.event_id}.${last.endpoint_id}` : null }
}
