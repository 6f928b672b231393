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

// $1 is the partner, $2 the endpoint, $3 and $4 the range's ends, $5 the page's size and $6 the types.

/**
 * Any event, whether or not it has a delivery. Events and deliveries are each read as one range of an index, and
 * grouped: a look-up for every event is slower.
 */
const AMONG_EVENTS = `
  scanned AS MATERIALIZED (
    SELECT id, type, sample FROM events WHERE partner_id = $1 AND id BETWEEN $3 AND $4 ORDER BY id LIMIT $5
  ), lacking AS (
    SELECT id, bool_or(queued) AS queued FROM (
      SELECT id, true AS owed, false AS delivered, false AS queued FROM scanned
      WHERE type = ANY($6::text[]) AND NOT sample
      UNION ALL
      SELECT event_id, false, ever_delivered, next_attempt_at IS NOT NULL FROM deliveries
      WHERE endpoint_id = $2 AND event_id BETWEEN $3 AND (SELECT max(id) FROM scanned)) sides
    GROUP BY id HAVING bool_or(owed) AND NOT bool_or(delivered))`

/** Only events that have a delivery. The index itself passes over the delivered ones. */
const amongDeliveries = (onlyMissed: boolean) => `
  scanned AS MATERIALIZED (
    SELECT event_id AS id, status FROM deliveries
    WHERE endpoint_id = $2 AND event_id BETWEEN $3 AND $4 AND ever_delivered = false ORDER BY event_id LIMIT $5
  ), lacking AS (
    SELECT id, status = 'pending' AS queued FROM scanned
    WHERE ${onlyMissed ? `status = 'undelivered'` : 'true'}
      AND (SELECT type = ANY($6::text[]) AND NOT sample FROM events WHERE partner_id = $1 AND id = scanned.id))`

async function countPage(tx: Transaction, among: string, range: RecoveryRange, limit: number) {
  const { partnerId, endpointId, nextEventId, lastEventId, eventTypes } = range
  const [page] = await tx.$queryRawUnsafe<[Page]>(
    `WITH ${among}, unfinished AS MATERIALIZED (
      SELECT next_event_id, last_event_id FROM recoveries WHERE endpoint_id = $2
    )
    SELECT count(*)::int AS count,
      count(*) FILTER (WHERE queued OR EXISTS (
        SELECT FROM unfinished WHERE id BETWEEN next_event_id AND last_event_id))::int AS pending,
      (SELECT count(*)::int FROM scanned) AS scanned, (SELECT max(id) FROM scanned) AS last
    FROM lacking`,
    ...[partnerId, endpointId, nextEventId, lastEventId, limit, eventTypes],
  )
  return { ...page, next: page.scanned === limit ? page.last! + 1n : null }
}

async function countAmong(among: string, range: RecoveryRange) {
  // On a server a read holds up nobody, so its pages may be large.
  const sized = runtime().settings.databaseUrl ? createPartSizer(25_000, 25_000) : createPartSizer(500, 10_000)
  const sum = { count: 0, pending: 0 }
  const left = { ...range }
  if (left.nextEventId > left.lastEventId) return sum
  await inParts(async () => {
    const { count, pending, next } = await partTransaction((tx) => sized((limit) => countPage(tx, among, left, limit)))
    sum.count += count
    sum.pending += pending
    left.nextEventId = next ?? left.nextEventId
    return next !== null
  })
  return sum
}

/**
 * Counts the range's events that the endpoint has not got, and those of them that are on their way.
 * Only those up to `filterSetAfter` can lack a delivery, and a missed one never does.
 */
export async function countRecovery(range: RecoveryRange, filterSetAfter: bigint) {
  const { nextEventId: first, lastEventId: last, onlyMissed } = range
  const split = onlyMissed ? 0n : filterSetAfter
  const older = await countAmong(AMONG_EVENTS, { ...range, lastEventId: split < last ? split : last })
  const newer = await countAmong(amongDeliveries(onlyMissed), {
    ...range,
    nextEventId: split < first ? first : split + 1n,
  })
  return { count: older.count + newer.count, pending: older.pending + newer.pending }
}
