import type { Transaction } from '@/lib/system/database'
import type { Recovery } from '@/lib/system/generated/client'
import { inParts } from '@/lib/system/in-parts'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { runtime } from '@/lib/system/runtime'

/** The events that a recovery covers. */
export type RecoveryRange = Omit<Recovery, 'id'>

interface Page {
  count: number
  pending: number
  scanned: number
  last: bigint | null
}

/** Events and deliveries are each read as one range of an index, and grouped. A look-up for every event is slower. */
async function countPage(tx: Transaction, range: RecoveryRange, from: bigint, limit: number) {
  const { partnerId, endpointId, lastEventId, eventTypes, onlyMissed } = range
  const [page] = await tx.$queryRaw<[Page]>`
    WITH scanned AS MATERIALIZED (
      SELECT id, type, sample FROM events WHERE partner_id = ${partnerId} AND id BETWEEN ${from} AND ${lastEventId}
      ORDER BY id LIMIT ${limit}
    ), lacking AS (
      SELECT id, bool_or(queued) AS queued FROM (
        SELECT id, true AS owed, false AS delivered, false AS queued FROM scanned
        WHERE type = ANY(${eventTypes}::text[]) AND NOT sample AND (NOT ${onlyMissed} OR (
          SELECT status FROM deliveries
          WHERE partner_id = ${partnerId} AND event_id = scanned.id AND endpoint_id = ${endpointId}) = 'undelivered')
        UNION ALL
        SELECT event_id, false, ever_delivered, next_attempt_at IS NOT NULL FROM deliveries
        WHERE endpoint_id = ${endpointId} AND event_id BETWEEN ${from} AND (SELECT max(id) FROM scanned)) sides
      GROUP BY id HAVING bool_or(owed) AND NOT bool_or(delivered)
    ), unfinished AS MATERIALIZED (
      SELECT next_event_id, last_event_id FROM recoveries WHERE endpoint_id = ${endpointId}
    )
    SELECT count(*)::int AS count,
      count(*) FILTER (WHERE queued OR EXISTS (
        SELECT FROM unfinished WHERE id BETWEEN next_event_id AND last_event_id))::int AS pending,
      (SELECT count(*)::int FROM scanned) AS scanned, (SELECT max(id) FROM scanned) AS last
    FROM lacking`
  return { ...page, next: page.scanned === limit ? page.last! + 1n : null }
}

/** Counts the range's events that the endpoint has not got, and those of them that are on their way. */
export async function countRecovery(range: RecoveryRange) {
  // On a server a read holds up nobody, so its pages may be large.
  const sized = runtime().settings.databaseUrl ? createPartSizer(25_000, 25_000) : createPartSizer(500, 10_000)
  const sum = { count: 0, pending: 0 }
  let from = range.nextEventId
  await inParts(async () => {
    const { count, pending, next } = await partTransaction((tx) => sized((limit) => countPage(tx, range, from, limit)))
    sum.count += count
    sum.pending += pending
    from = next ?? from
    return next !== null
  })
  return sum
}
