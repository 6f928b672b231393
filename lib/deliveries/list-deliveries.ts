import type { DeliveryQuery } from '@/lib/contract/deliveries'
import { db } from '@/lib/system/database'
import type { Prisma } from '@/lib/system/generated/client'
import { searchKey } from '@/lib/system/tokens'
import { firstEventIdSince } from './accepted-range'
import { presentDelivery } from './present-delivery'

function matching(q: string): Prisma.EventWhereInput[] {
  const key = searchKey(q)
  return [{ lessonKey: key }, { externalKey: key }, ...(/^\d{1,16}$/.test(q) ? [{ id: BigInt(q) }] : [])]
}

function olderThan(cursor: string): Prisma.DeliveryWhereInput {
  const [event, endpointId] = cursor.split('.') as [string, string]
  const eventId = BigInt(event)
  return { eventId: { lte: eventId }, OR: [{ eventId: { lt: eventId } }, { endpointId: { lt: endpointId } }] }
}

export async function listDeliveries(partnerId: string, query: DeliveryQuery) {
  const { since, until, cursor, q, type, limit } = query
  const rows = await db().delivery.findMany({
    where: {
      partnerId,
      endpointId: query.endpoint_id,
      status: query.status,
      lastStatusCode: query.status_code,
      eventId: {
        equals: query.event_id,
        gte: since && (await firstEventIdSince(partnerId, since)),
        lt: until && (await firstEventIdSince(partnerId, until)),
      },
      event: type || q ? { type, OR: q ? matching(q) : undefined } : undefined,
      AND: cursor ? olderThan(cursor) : undefined,
    },
    include: { event: true },
    orderBy: [{ eventId: 'desc' }, { endpointId: 'desc' }],
    take: limit + 1,
  })
  const last = rows.length > limit ? rows[limit - 1] : undefined
  return {
    // Retention may take an event between Prisma's two queries.
    data: rows.slice(0, limit).flatMap((row) => (row.event ? presentDelivery(row) : [])),
    next_cursor: last ? `${last.eventId}.${last.endpointId}` : null,
  }
}
