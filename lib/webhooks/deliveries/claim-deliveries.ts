import type { Transaction } from '@/lib/system/database'

export interface Claimed {
  id: number
  /** Of the attempt about to be made. */
  number: number
  eventId: number
  type: string
  body: string
  acceptedAt: number
}

export interface Share {
  endpointId: string
  /** How many leases the endpoint may hold in all. */
  cap: number
}

interface Row {
  endpointId: string
  claimed: string | null
  nextDueInMs: number | null
}

/**
 * Leases what is due and fits, and says when each endpoint is next due. The endpoints must have been locked by an
 * earlier statement: only then does this one see every lease that a racing claim has taken.
 */
export async function claimDeliveries(tx: Transaction, shares: Share[], token: string, leaseMs: number) {
  const rows = await tx.$queryRaw<Row[]>`
    WITH room AS (
      SELECT share."endpointId" AS endpoint_id, greatest(share.cap - held.count, 0) AS free, held.ids, held.first_end
      FROM json_to_recordset(${JSON.stringify(shares)}::json) share ("endpointId" text, cap int),
      LATERAL (
        SELECT count(*), coalesce(array_agg(delivery_id), '{}') AS ids, min(expires_at) AS first_end
        FROM leases WHERE endpoint_id = share."endpointId" AND expires_at > statement_timestamp()) held
    ), queue AS (
      -- One row more than fits is read: it tells when the endpoint is next due.
      SELECT room.endpoint_id, room.first_end, head.* FROM room, LATERAL (
        SELECT array_agg(id) FILTER (WHERE taken) AS ids, min(next_attempt_at) FILTER (WHERE NOT taken) AS next_due,
          json_agg(json_build_object(
            'id', id, 'number', attempt_count + 1, 'eventId', event_id, 'type', type, 'body', body,
            'acceptedAt', date_part('epoch', accepted_at) * 1000)) FILTER (WHERE taken) AS claimed
        FROM (
          SELECT waiting.*, event.*,
            waiting.next_attempt_at <= statement_timestamp() AND waiting.place <= room.free AS taken
          FROM (
            SELECT id, partner_id, event_id, attempt_count, next_attempt_at,
              row_number() OVER (ORDER BY next_attempt_at, id ROWS UNBOUNDED PRECEDING) AS place
            FROM deliveries
            WHERE endpoint_id = room.endpoint_id AND next_attempt_at IS NOT NULL AND id <> ALL(room.ids)
            ORDER BY next_attempt_at, id LIMIT room.free + 1) waiting,
          LATERAL (
            SELECT type, body, accepted_at FROM events
            WHERE partner_id = waiting.partner_id AND id = waiting.event_id LIMIT 1) event) candidate) head
    ), leased AS (
      INSERT INTO leases (endpoint_id, delivery_id, token, expires_at)
      SELECT endpoint_id, unnest(ids), ${token}, statement_timestamp() + ${leaseMs} * interval '1 ms' FROM queue
      ON CONFLICT (endpoint_id, delivery_id) DO UPDATE SET token = excluded.token, expires_at = excluded.expires_at
    )
    SELECT endpoint_id AS "endpointId", claimed::text,
      date_part('epoch', least(next_due, first_end) - statement_timestamp()) * 1000 AS "nextDueInMs"
    FROM queue`
  return new Map(
    rows.map(({ endpointId, claimed, nextDueInMs }) => [
      endpointId,
      { claimed: claimed ? (JSON.parse(claimed) as Claimed[]) : [], nextDueInMs },
    ]),
  )
}
