import type { SqlTransaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import type { Finished } from './attempt-delivery'
import { retryWaitMs } from './retry-wait'

export interface Recorded extends Finished {
  /** It was the delivery's last attempt, and failed. */
  gaveUp: boolean
}

export function byEndpoint(recorded: Recorded[]) {
  const groups = new Map<string, Recorded[]>()
  for (const one of recorded) if (!groups.get(one.claim.endpointId)?.push(one)) groups.set(one.claim.endpointId, [one])
  return groups
}

/** A resend may have begun the schedule again during the attempt, so the step is read now and not at the claim. */
async function readScheduleSteps(tx: SqlTransaction, finished: Finished[]) {
  const ids = finished.filter(({ attempt }) => attempt.outcome.error).map(({ deliveryId }) => deliveryId)
  if (!ids.length) return new Map<number, number>()
  const rows = await tx.$queryRaw<{ id: bigint; step: number }[]>`
    SELECT id, schedule_step AS step FROM deliveries WHERE id = ANY(${ids}::bigint[])`
  return new Map(rows.map(({ id, step }) => [Number(id), step]))
}

/**
 * Stores attempts and moves their deliveries on. Returns those that counted, in the order given. The endpoints must be
 * locked. It is one statement because each part acts on just the rows that the part before it changed.
 */
export async function recordAttempts(tx: SqlTransaction, finished: Finished[]): Promise<Recorded[]> {
  if (!finished.length) return []
  const steps = await readScheduleSteps(tx, finished)
  const { retryScheduleMs } = runtime().settings
  const rows = finished.map(({ claim, deliveryId, attempt, attempt: { outcome } }, place) => ({
    place,
    endpoint_id: claim.endpointId,
    delivery_id: deliveryId,
    token: claim.token,
    started_ms: attempt.startedAt,
    duration_ms: attempt.durationMs,
    url: attempt.url,
    signature: attempt.signature,
    ip: outcome.ip,
    status_code: outcome.statusCode,
    response_body: outcome.responseBody,
    // An absent key reads as NULL, and is less to parse.
    trace: outcome.trace,
    ...(outcome.error && {
      location: outcome.location,
      error: outcome.error,
      error_code: outcome.errorCode,
      wait_ms: retryWaitMs(retryScheduleMs, steps.get(deliveryId) ?? 0, outcome, Date.now()),
    }),
  }))

  const [{ places }] = await tx.$queryRaw<[{ places: string }]>`
    WITH released_leases AS (
      -- An attempt counts only under its own lease. The rows come as one JSON text, which is cheaper than 15 arrays.
      DELETE FROM leases lease
      USING json_to_recordset(${JSON.stringify(rows)}::json) attempt (
        place int, endpoint_id text, delivery_id bigint, token text, started_ms float8, duration_ms int,
        url text, signature text, ip text, status_code int, response_body text, location text,
        error attempt_error, error_code text, trace jsonb, wait_ms float8)
      WHERE (lease.endpoint_id, lease.delivery_id, lease.token) = (attempt.endpoint_id, attempt.delivery_id, attempt.token)
      RETURNING attempt.*, lease.expires_at
    ), moved_deliveries AS (
      UPDATE deliveries delivery SET
        -- One that was skipped during its attempt stays so, unless it has arrived.
        status = CASE WHEN error IS NULL THEN 'delivered' WHEN status = 'cancelled' THEN 'cancelled'
          WHEN wait_ms IS NULL THEN 'undelivered' ELSE 'pending' END::delivery_status,
        next_attempt_at = CASE WHEN status = 'pending' THEN statement_timestamp() + wait_ms * interval '1 ms' END,
        attempt_count = attempt_count + 1, schedule_step = schedule_step + 1,
        ever_delivered = ever_delivered OR error IS NULL, last_status_code = status_code, last_error = error
      FROM released_leases
      -- The status is spelled so that no partial index tempts the planner away from the primary key.
      WHERE delivery.id = released_leases.delivery_id AND delivery.status::text IN ('pending', 'cancelled')
        -- Under a lease that has run out, a failure may be of our making.
        AND (error IS NULL OR expires_at > statement_timestamp())
      RETURNING released_leases.*, delivery.attempt_count, delivery.status
    ), stored_attempts AS (
      INSERT INTO attempts (delivery_id, number, started_at, duration_ms, url, signature, ip, status_code,
        response_body, location, error, error_code, trace)
      SELECT delivery_id, attempt_count, to_timestamp(started_ms / 1000), duration_ms, url, signature, ip, status_code,
        response_body, location, error, error_code, trace
      FROM moved_deliveries
    )
    SELECT coalesce(json_object_agg(place, status = 'undelivered'), '{}')::text AS places FROM moved_deliveries`
  const gaveUpAt = JSON.parse(places) as Record<number, boolean>
  return finished
    .map(({ claim, deliveryId, test, attempt }, place) => ({
      claim,
      deliveryId,
      test,
      attempt,
      gaveUp: gaveUpAt[place]!,
    }))
    .filter((_, place) => place in gaveUpAt)
}
