import type { Endpoint } from '@/lib/contract/endpoints'
import { formatTime } from '@/lib/contract/fields'
import { limits } from '@/lib/contract/limits'
import { db } from '@/lib/system/database'
import type { Endpoint as Row } from '@/lib/system/generated/client'
import { paceOf, type Throttle } from './throttle'
import { maskHeaders, maskUrl } from './credentials'
import { findMissed } from './find-missed'
import { usesOldSecret } from './overlap'
import { overlapEnd } from './read-target'
import { readAddress } from './stored-address'

/** Pending deliveries by endpoint, each counted up to `limits.backlogCount`. */
export async function countPending(endpointIds: string[]) {
  const rows = await db().$queryRaw<{ id: string; pending: number }[]>`
    SELECT asked.id, (
      SELECT count(*)::int FROM (
        SELECT FROM deliveries WHERE endpoint_id = asked.id AND next_attempt_at IS NOT NULL
        ORDER BY next_attempt_at DESC LIMIT ${limits.backlogCount}) waiting) AS pending
    FROM unnest(${endpointIds}::text[]) asked (id)`
  return new Map(rows.map(({ id, pending }) => [id, pending]))
}

export function healthStatus(row: Row) {
  if (row.paused) return 'paused'
  if (row.failingSince) return 'failing'
  // What a former URL took says nothing of the present one.
  return row.lastDeliveredAt && row.lastDeliveredAt >= (row.urlChangedAt ?? row.lastDeliveredAt) ? 'healthy' : 'idle'
}

/** Rounded down, since a limit just above what the endpoint takes would still be refused. */
function asLimit(perSecond: number) {
  const rounded = perSecond < 10 ? Math.floor(perSecond * 10) / 10 : Math.floor(perSecond)
  return Math.min(Math.max(rounded, limits.minPerSecond), limits.maxPerSecond)
}

function presentThrottle(throttle: Throttle | null, now: number) {
  const pace = paceOf(throttle, now)
  return {
    held_until: formatTime(throttle && throttle.heldUntil > now ? new Date(throttle.heldUntil) : null),
    pace_per_second: pace && Number(pace.toPrecision(2)),
    seen_per_second: pace && throttle?.limit ? asLimit(throttle.limit) : null,
  }
}

export async function presentEndpoints(rows: Row[]): Promise<Endpoint[]> {
  const pending = await countPending(rows.map(({ id }) => id))
  const missed = await findMissed(rows)
  return rows.map((row) => {
    const address = readAddress(row)
    return {
      id: row.id,
      url: maskUrl(address),
      event_types: row.eventTypes.length ? row.eventTypes : null,
      description: row.description,
      headers: maskHeaders(address.headers),
      max_in_flight: row.maxInFlight,
      max_per_second: row.maxPerSecond,
      ordered: row.orderingId !== null,
      paused: row.paused,
      sandbox: row.sandbox,
      created_at: formatTime(row.createdAt),
      secret_version: row.secretVersion,
      previous_secret_expires_at: formatTime(overlapEnd(row)),
      uses_old_secret: usesOldSecret(row),
      health: {
        status: healthStatus(row),
        failing_since: formatTime(row.failingSince),
        last_attempt_at: formatTime(row.lastAttemptAt),
        last_delivered_at: formatTime(row.lastDeliveredAt),
        last_error: row.lastError,
        last_status_code: row.lastStatusCode,
        ...presentThrottle(row.throttle as Throttle | null, Date.now()),
        pending: pending.get(row.id) ?? 0,
        missed: missed.get(row.id) ?? null,
      },
    }
  })
}

export const presentEndpoint = async (row: Row) => (await presentEndpoints([row]))[0]!
