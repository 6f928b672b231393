import type { DeliveryQuery } from '@/lib/contract/deliveries'
import { db } from '@/lib/system/database'
import { Prisma } from '@/lib/system/generated/client'
import { searchKey } from '@/lib/system/tokens'
import { firstEventIdSince } from './accepted-range'
import { presentDelivery } from './present-delivery'

const { sql } = Prisma

function matching(q: string) {
  const key = searchKey(q)
  const id = /^\d{1,16}$/.test(q) ? BigInt(q) : null
  return sql`(lesson_key = ${key} OR external_key = ${key} OR event.id = ${id}::bigint)`
}

function olderThan(cursor: string) {
  const [event, endpointId] = cursor.split('.') as [string, string]
  return sql`event_id <= ${BigInt(event)} AND (event_id < ${BigInt(event)} OR endpoint_id < ${endpointId})`
}

/** In SQL, since Prisma casts a status in a way that hides it from the planner, which then skips the partial index. */
async function findIds(partnerId: string, query: DeliveryQuery) {
  const { endpoint_id, status, status_code, event_id, since, until, type, q, cursor, limit } = query
  const conditions = [
    sql`delivery.partner_id = ${partnerId}`,
    endpoint_id !== undefined && sql`endpoint_id = ${endpoint_id}`,
    status && sql`status = ${status}::delivery_status`,
    status_code !== undefined && sql`last_status_code = ${status_code}`,
    event_id !== undefined && sql`event_id = ${event_id}`,
    since && sql`event_id >= ${await firstEventIdSince(partnerId, since)}`,
    until && sql`event_id < ${await firstEventIdSince(partnerId, until)}`,
    type && sql`type = ${type}`,
    q && matching(q),
    cursor && olderThan(cursor),
  ].filter(Boolean)
  const rows = await db().$queryRaw<{ id: bigint }[]>(sql`
    SELECT delivery.id
    FROM deliveries delivery LEFT JOIN events event ON (event.partner_id, event.id) = (delivery.partner_id, event_id)
    WHERE ${Prisma.join(conditions, ' AND ')} ORDER BY event_id DESC, endpoint_id DESC LIMIT ${limit + 1}`)
  return rows.map(({ id }) => id)
}

export async function listDeliveries(partnerId: string, query: DeliveryQuery) {
  const ids = await findIds(partnerId, query)
  const rows = await db().delivery.findMany({
    where: { id: { in: ids.slice(0, query.limit) } },
    include: { event: true },
    orderBy: [{ eventId: 'desc' }, { endpointId: 'desc' }],
  })
  const last = ids.length > query.limit ? rows.at(-1) : undefined
  return {
    // Retention may take an event between these queries.
    data: rows.flatMap((row) => (row.event ? presentDelivery(row) : [])),
    next_cursor: last ? `${last.eventId}.${last.endpointId}` : null,
  }
}
