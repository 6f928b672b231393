import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { typesOwedTo } from '@/lib/webhooks/event-types/types-owed'
import { findEndpoint, lockEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { db, transaction, type Transaction } from '@/lib/system/database'
import type { Endpoint } from '@/lib/system/generated/client'
import { runtime } from '@/lib/system/runtime'
import { firstEventIdSince } from './accepted-range'

/** Shared commits wait for the locks that a recovery holds, so it goes through the events in parts. */
const PART = 500

export async function previewRecovery(partnerId: string, endpointId: string, since: Date) {
  const endpoint = await findEndpoint(db(), partnerId, endpointId)
  const from = await firstEventIdSince(partnerId, since)
  const [counts] = await transaction(async (tx) => {
    // This may read a month of a partner's events, which is too many to look up one by one.
    await tx.$executeRaw`SELECT set_config('enable_hashjoin', 'on', true), set_config('work_mem', '16MB', true)`
    return tx.$queryRaw<[{ count: number; pending: number }]>`
      SELECT count(*)::int AS count, count(next_attempt_at)::int AS pending
      FROM events event LEFT JOIN deliveries ON event_id = event.id AND endpoint_id = ${endpointId} AND event_id >= ${from}
      WHERE event.partner_id = ${partnerId} AND event.id >= ${from} AND type = ANY(${await typesOwedTo(endpoint)}::text[])
        AND NOT sample AND ever_delivered IS NOT TRUE`
  })
  return counts
}

async function recoverPart(tx: Transaction, endpoint: Endpoint, from: bigint) {
  const [part] = await tx.$queryRaw<[{ count: number; scanned: number; last: bigint | null }]>`
    WITH scanned AS (
      SELECT id, type, sample FROM events WHERE partner_id = ${endpoint.partnerId} AND id >= ${from}
      ORDER BY id LIMIT ${PART}
    ), owed AS (
      INSERT INTO deliveries AS delivery (partner_id, event_id, endpoint_id, next_attempt_at)
      SELECT ${endpoint.partnerId}, id, ${endpoint.id}, statement_timestamp() FROM scanned
      WHERE type = ANY(${await typesOwedTo(endpoint)}::text[]) AND NOT sample ORDER BY id
      ON CONFLICT (partner_id, event_id, endpoint_id) DO UPDATE
        SET status = 'pending', schedule_step = 0, next_attempt_at = excluded.next_attempt_at
        WHERE NOT delivery.ever_delivered
      RETURNING 1
    )
    SELECT (SELECT count(*)::int FROM owed) AS count, count(*)::int AS scanned, max(id) AS last FROM scanned`
  return { count: part.count, next: part.scanned === PART ? part.last! + 1n : null }
}

export async function recoverEndpoint(caller: Caller, endpointId: string, since: Date) {
  const { partnerId } = caller
  const start = await firstEventIdSince(partnerId, since)
  let count = 0
  for (let next: bigint | null = start; next !== null;) {
    const from: bigint = next
    const part = await withPartnerLock(partnerId, async (tx) => {
      const endpoint = await lockEndpoint(tx, partnerId, endpointId)
      if (from === start) await recordAudit(tx, caller, 'endpoint.recovered', endpoint.url)
      return recoverPart(tx, endpoint, from)
    })
    runtime().engine.wake([endpointId])
    count += part.count
    next = part.next
  }
  return { count }
}
