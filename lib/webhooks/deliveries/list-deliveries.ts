import type { Delivery, DeliveryQuery } from '@/lib/contract/deliveries'
import { db, indexedRead, ROWS_AT_ONCE } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import { firstEventIdSince } from './accepted-range'
import { asCancelled, findCancelling } from './finish-cancellations'
import { presentDelivery } from './present-delivery'

/**
 * In SQL, since Prisma casts a status in a way that hides it from the planner, which then skips the partial index.
 * The statement is planned with its values, so a filter that is not given drops out.
 */
async function findIds(partnerId: string, query: DeliveryQuery, cancelling: string[]) {
  const { endpoint_id = null, status = null, status_code = null, event_id = null, type = null, q } = query
  const from = query.since ? await firstEventIdSince(partnerId, query.since) : null
  const until = query.until ? await firstEventIdSince(partnerId, query.until) : null
  const key = q ? searchKey(q) : null
  const soughtId = q && /^\d{1,16}$/.test(q) ? BigInt(q) : null
  const [lastEvent = null, lastEndpoint = null] = query.cursor?.split('.') ?? []
  const showsCancelling = status === 'cancelled' && cancelling.length > 0
  const hidesCancelling = status === 'pending' && cancelling.length > 0
  const rows = await indexedRead(
    (tx) => tx.$queryRaw<{ id: bigint }[]>`
    SELECT delivery.id
    FROM deliveries delivery LEFT JOIN events event ON (event.partner_id, event.id) = (delivery.partner_id, event_id)
    WHERE delivery.partner_id = ${partnerId}
      AND (${endpoint_id}::text IS NULL OR endpoint_id = ${endpoint_id})
      AND (${status}::text IS NULL OR status = ${status}::delivery_status
        OR ${showsCancelling} AND status = 'pending' AND endpoint_id = ANY(${cancelling}::text[]))
      AND (NOT ${hidesCancelling} OR endpoint_id <> ALL(${cancelling}::text[]))
      AND (${status_code}::int IS NULL OR last_status_code = ${status_code})
      AND (${event_id}::bigint IS NULL OR event_id = ${event_id})
      AND (${from}::bigint IS NULL OR event_id >= ${from})
      AND (${until}::bigint IS NULL OR event_id < ${until})
      AND (${type}::text IS NULL OR type = ${type})
      AND (${key}::text IS NULL OR lesson_key = ${key} OR external_key = ${key} OR event.id = ${soughtId})
      AND (${lastEvent}::bigint IS NULL
        OR event_id <= ${lastEvent} AND (event_id < ${lastEvent} OR endpoint_id < ${lastEndpoint}))
    ORDER BY event_id DESC, endpoint_id DESC LIMIT ${query.limit + 1}`,
  )
  return rows.map(({ id }) => id)
}

export async function listDeliveries(partnerId: string, query: DeliveryQuery) {
  const cancelling = await findCancelling(partnerId)
  const ids = await findIds(partnerId, query, cancelling)
  const page = ids.slice(0, query.limit)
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
  const last = ids.length > query.limit ? data.at(-1) : undefined
  return { data, next_cursor: last ? `${last.event_id}.${last.endpoint_id}` : null }
}
