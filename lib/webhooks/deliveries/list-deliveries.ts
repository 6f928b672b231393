import type { Delivery, DeliveryQuery } from '@/lib/contract/deliveries'
import { db, indexedRead, ROWS_AT_ONCE } from '@/lib/system/database'
import { deliveryFinder } from './find-deliveries'
import { asCancelled, findCancelling } from './finish-cancellations'
import { findWaits } from './order/find-waits'
import { presentDelivery, type ShownEvent } from './present-delivery'
import { searchDeliveries } from './search-deliveries'

/** A look-up for each. Without statistics, Prisma's list of keys is checked against all of the partner's events. */
async function readEvents(partnerId: string, ids: bigint[]) {
  const events = await indexedRead(
    (tx) => tx.$queryRaw<(ShownEvent & { id: bigint })[]>`
      SELECT event.* FROM unnest(${ids}::bigint[]) asked (id), LATERAL (
        SELECT id, body, sample, accepted_at AS "acceptedAt" FROM events
        WHERE partner_id = ${partnerId} AND id = asked.id LIMIT 1) event`,
  )
  return new Map(events.map((event) => [event.id, event]))
}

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
      orderBy: [{ eventId: 'desc' }, { endpointId: 'desc' }],
    })
    const events = await readEvents(partnerId, [...new Set(rows.map(({ eventId }) => eventId))])
    const waits = await findWaits(rows)
    for (const row of rows) {
      const event = events.get(row.eventId)
      // Retention may take an event between these queries.
      if (event)
        data.push(presentDelivery({ ...(cancelling.includes(row.endpointId) ? asCancelled(row) : row), event }, waits))
    }
  }
  const last = ids.length > limit ? data.at(-1) : undefined
  return { data, next_cursor: last ? `${last.event_id}.${last.endpoint_id}` : null }
}
