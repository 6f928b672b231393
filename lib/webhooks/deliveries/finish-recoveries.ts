import { db, type Transaction } from '@/lib/system/database'
import type { Recovery } from '@/lib/system/generated/client'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { roundRobin } from '@/lib/system/round-robin'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import { lockEndpoints } from './lock-endpoints'
import { lineUp } from './order/line-up'

/** Gives the recovery's next events the whole schedule again. Returns where to go on, or null at its end. */
async function queueEvents(tx: Transaction, recovery: Recovery, ordered: boolean, limit: number) {
  const { partnerId, endpointId, nextEventId, lastEventId, eventTypes, onlyMissed } = recovery
  const [{ scanned, last, ids }] = await tx.$queryRaw<[{ scanned: number; last: bigint | null; ids: number[] | null }]>`
    WITH scanned AS (
      SELECT id, type, sample FROM events
      WHERE partner_id = ${partnerId} AND id BETWEEN ${nextEventId} AND ${lastEventId} ORDER BY id LIMIT ${limit}
    ), queued AS (
      INSERT INTO deliveries AS delivery (partner_id, event_id, endpoint_id, next_attempt_at)
      SELECT ${partnerId}, id, ${endpointId}, statement_timestamp() FROM scanned
      WHERE type = ANY(${eventTypes}::text[]) AND NOT sample AND (NOT ${onlyMissed} OR (
        SELECT status FROM deliveries
        WHERE partner_id = ${partnerId} AND event_id = scanned.id AND endpoint_id = ${endpointId}) = 'undelivered')
      ORDER BY id
      ON CONFLICT (partner_id, event_id, endpoint_id) DO UPDATE
        SET status = 'pending', schedule_step = 0, next_attempt_at = excluded.next_attempt_at
        WHERE NOT delivery.ever_delivered
      RETURNING id
    )
    SELECT count(*)::int AS scanned, max(id) AS last, (SELECT json_agg(id) FROM queued WHERE ${ordered}) AS ids
    FROM scanned`
  if (ids) await lineUp(tx, [{ endpointId, deliveryIds: ids }])
  return scanned === limit ? last! + 1n : null
}

/** Returns the `part` that queues what is left of an endpoint's recoveries, oldest events first. */
export function recoveryOf(endpointId: string) {
  const sized = createPartSizer()
  return () =>
    partTransaction(async (tx) => {
      // Keeps out attempts, other instances and the endpoint's deletion. Publishes go on.
      const [endpoint] = await lockEndpoints(tx, [endpointId])
      const [recovery, later] = await tx.recovery.findMany({
        where: { endpointId },
        orderBy: { nextEventId: 'asc' },
        take: 2,
      })
      if (!recovery) return false
      const next = await sized((limit) => queueEvents(tx, recovery, endpoint?.ordered ?? false, limit))
      const where = { endpointId, id: recovery.id }
      await (next ? tx.recovery.updateMany({ where, data: { nextEventId: next } }) : tx.recovery.deleteMany({ where }))
      wakeAfterCommit(tx, [endpointId])
      return Boolean(next ?? later)
    })
}

async function findRecovering() {
  return (await db().recovery.groupBy({ by: 'endpointId' })).map(({ endpointId }) => endpointId)
}

export const finishRecoveries = (signal: AbortSignal) => roundRobin(findRecovering, recoveryOf, signal)
