import type { DeliveryQuery } from '@/lib/contract/deliveries'
import { indexedRead } from '@/lib/system/database'
import { firstEventIdSince } from './accepted-range'

export interface FoundDelivery {
  id: bigint
  event_id: bigint
}

/** What a search adds to the filters. */
interface Narrowing {
  deliveryId?: number
  /** An event's id, or else the `searchKey` of a whole `lesson_id` or `external_id`. */
  whole?: { eventId: number | null; key: string }
  eventIds?: number[]
  upToEvent?: number
}

export type FindDeliveries = Awaited<ReturnType<typeof deliveryFinder>>

/**
 * Returns a look-up of the newest deliveries that fit every filter but `q`.
 * In SQL, since Prisma casts a status in a way that hides it from the planner, which then skips the partial index.
 * The statement is planned with its values, so a filter that is not given drops out.
 */
export async function deliveryFinder(partnerId: string, query: DeliveryQuery, cancelling: string[]) {
  const { endpoint_id = null, status = null, status_code = null, event_id = null, type = null } = query
  const from = query.since ? await firstEventIdSince(partnerId, query.since) : null
  const until = query.until ? await firstEventIdSince(partnerId, query.until) : null
  const [lastEvent = null, lastEndpoint = null] = query.cursor?.split('.') ?? []
  const showsCancelling = status === 'cancelled' && cancelling.length > 0
  const hidesCancelling = status === 'pending' && cancelling.length > 0

  return (limit: number, narrowing: Narrowing = {}) => {
    const { deliveryId = null, whole, eventIds = null, upToEvent = null } = narrowing
    const { key = null, eventId: soughtId = null } = whole ?? {}
    return indexedRead(
      (tx) => tx.$queryRaw<FoundDelivery[]>`
      -- Each given event is a look-up of its own. Without statistics, a list may be checked against every delivery.
      SELECT found.* FROM unnest(coalesce(${eventIds}::bigint[], '{NULL}')) asked (id), LATERAL (
        SELECT delivery.id, event_id, endpoint_id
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
          AND (${deliveryId}::bigint IS NULL OR delivery.id = ${deliveryId})
          AND (${key}::text IS NULL OR lesson_key = ${key} OR external_key = ${key} OR event.id = ${soughtId})
          AND (${eventIds}::bigint[] IS NULL OR event_id = asked.id)
          AND (${upToEvent}::bigint IS NULL OR event_id <= ${upToEvent})
          AND (${lastEvent}::bigint IS NULL
            OR event_id <= ${lastEvent} AND (event_id < ${lastEvent} OR endpoint_id < ${lastEndpoint}))
        ORDER BY event_id DESC, endpoint_id DESC LIMIT ${limit}) found
      ORDER BY event_id DESC, endpoint_id DESC LIMIT ${limit}`,
    )
  }
}
