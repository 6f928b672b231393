import { lockPartners } from '@/lib/partners/lock-partners'
import { db, transaction } from '@/lib/system/database'

/** Shared commits wait for the partner's lock, so a batch is small. */
export const EVENT_BATCH = 500

/** A position among one partner's events, in the order of their acceptance. */
export interface Place {
  acceptedAt: Date
  id: bigint
}

export const BEGINNING: Place = { acceptedAt: new Date(0), id: 0n }

/** A resend or recovery may have come since the look, so the question is asked again under the lock that they take. */
const eraseIfFinished = (partnerId: string, ids: bigint[]) =>
  transaction(async (tx) => {
    await lockPartners(tx, [partnerId])
    return tx.$executeRaw`
      DELETE FROM events WHERE partner_id = ${partnerId} AND id = ANY(ARRAY(
        SELECT old.id FROM unnest(${ids}::bigint[]) old (id)
        WHERE (SELECT count(next_attempt_at) FROM deliveries WHERE partner_id = ${partnerId} AND event_id = old.id) = 0))`
  })

/** Looks at the next events that were accepted before a moment, and erases those with no pending delivery. */
export async function eraseEventBatch(partnerId: string, before: Date, after: Place) {
  const old = await db().$queryRaw<(Place & { finished: boolean })[]>`
    SELECT accepted_at AS "acceptedAt", id,
      (SELECT count(next_attempt_at) FROM deliveries WHERE partner_id = ${partnerId} AND event_id = old.id) = 0 AS finished
    FROM (
      SELECT accepted_at, id FROM events
      WHERE partner_id = ${partnerId} AND (accepted_at, id) > (${after.acceptedAt}, ${after.id}) AND accepted_at < ${before}
      ORDER BY accepted_at, id LIMIT ${EVENT_BATCH}) old
    ORDER BY accepted_at, id`
  const ids = old.flatMap(({ id, finished }) => (finished ? id : []))
  return {
    erased: ids.length && (await eraseIfFinished(partnerId, ids)),
    reached: old.at(-1) ?? after,
    more: old.length === EVENT_BATCH,
  }
}
