import type { Transaction } from '@/lib/system/database'

/** The most events in a batch. Shared commits wait for the partner's lock, so it is fewer where they are slow to erase. */
export const EVENT_BATCH = 500

/** A position among one partner's events, in the order of their acceptance. */
export interface Place {
  acceptedAt: Date
  id: bigint
}

export const BEGINNING: Place = { acceptedAt: new Date(0), id: 0n }

interface Batch {
  partnerId: string
  before: Date
  after: Place
  limit: number
}

/**
 * Looks at the next events that were accepted before a moment, and erases those that no endpoint is still owed.
 * The partner must be locked, or a resend or recovery could come between the look and the erasure.
 */
export async function eraseEventBatch(tx: Transaction, { partnerId, before, after, limit }: Batch) {
  const [last] = await tx.$queryRaw<(Place & { seen: number; erased: number })[]>`
    WITH old AS MATERIALIZED (
      SELECT ctid, accepted_at, id FROM events
      WHERE partner_id = ${partnerId} AND (accepted_at, id) > (${after.acceptedAt}, ${after.id}) AND accepted_at < ${before}
      ORDER BY accepted_at, id LIMIT ${limit}
    ), recovering AS MATERIALIZED (
      SELECT next_event_id, last_event_id FROM recoveries
      WHERE endpoint_id = ANY(ARRAY(SELECT id FROM endpoints WHERE partner_id = ${partnerId}))
    ), erased AS (
      DELETE FROM events WHERE ctid = ANY(ARRAY(
        SELECT ctid FROM old
        WHERE (SELECT count(next_attempt_at) FROM deliveries WHERE partner_id = ${partnerId} AND event_id = old.id) = 0
          AND NOT EXISTS (SELECT FROM recovering WHERE old.id BETWEEN next_event_id AND last_event_id)))
      RETURNING 1
    )
    SELECT accepted_at AS "acceptedAt", id, (count(*) OVER ())::int AS seen, (SELECT count(*)::int FROM erased) AS erased
    FROM old ORDER BY accepted_at DESC, id DESC LIMIT 1`
  return { erased: last?.erased ?? 0, reached: last ?? after, more: last?.seen === limit }
}
