import type { Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import type { Finished } from './attempt-delivery'
import { retryWaitMs } from './retry-wait'

/** A resend may have begun the schedule again during the attempt, so the step is read now and not at the claim. */
async function readScheduleSteps(tx: Transaction, finished: Finished[]) {
  const ids = finished.flatMap(({ attempt, deliveryId }) => (attempt.outcome.error ? deliveryId : []))
  if (!ids.length) return new Map<number, number>()
  const rows = await tx.delivery.findMany({ where: { id: { in: ids } }, select: { id: true, scheduleStep: true } })
  return new Map(rows.map(({ id, scheduleStep }) => [Number(id), scheduleStep]))
}

/**
 * Stores attempts, moves their deliveries on, and updates the endpoints' health and counts. The endpoints must be
 * locked. An attempt counts only under its own lease, and a failure only if that lease has not run out.
 */
export async function recordAttempts(tx: Transaction, finished: Finished[]) {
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
    ...(outcome.error && {
      location: outcome.location,
      error: outcome.error,
      error_code: outcome.errorCode,
      wait_ms: retryWaitMs(retryScheduleMs, steps.get(deliveryId) ?? 0, outcome, Date.now()),
    }),
  }))

  await tx.$executeRaw`
    WITH released AS (
      DELETE FROM leases lease
      USING json_to_recordset(${JSON.stringify(rows)}::json) attempt (
        place int, endpoint_id text, delivery_id bigint, token text, started_ms float8, duration_ms int,
        url text, signature text, ip text, status_code int, response_body text, location text,
        error attempt_error, error_code text, wait_ms float8)
      WHERE (lease.endpoint_id, lease.delivery_id, lease.token) = (attempt.endpoint_id, attempt.delivery_id, attempt.token)
      RETURNING attempt.*, to_timestamp(started_ms / 1000) AS started_at, lease.expires_at
    ), recorded AS (
      UPDATE deliveries delivery SET
        status = CASE WHEN error IS NULL THEN 'delivered' WHEN wait_ms IS NULL THEN 'undelivered' ELSE 'pending' END
          ::delivery_status,
        next_attempt_at = statement_timestamp() + wait_ms * interval '1 ms',
        attempt_count = attempt_count + 1, schedule_step = schedule_step + 1,
        ever_delivered = ever_delivered OR error IS NULL, last_status_code = status_code, last_error = error
      FROM released
      -- "Still pending", spelled so that no partial index tempts the planner away from the primary key.
      WHERE delivery.id = released.delivery_id AND delivery.status::text = 'pending'
        AND (error IS NULL OR expires_at > statement_timestamp())
      RETURNING released.*, delivery.attempt_count, delivery.status
    ), stored AS (
      INSERT INTO attempts (delivery_id, number, started_at, duration_ms, url, signature, ip, status_code,
        response_body, location, error, error_code)
      SELECT delivery_id, attempt_count, started_at, duration_ms, url, signature, ip, status_code,
        response_body, location, error, error_code
      FROM recorded
    ), summed AS (
      SELECT endpoint_id, count(*) - count(error) AS delivered, count(error) AS failed, sum(duration_ms) AS total_ms,
        min(started_at) AS first_at, max(started_at) AS last_at,
        max(started_at) FILTER (WHERE error IS NULL) AS delivered_at, bool_or(status = 'undelivered') AS gave_up,
        (array_agg(error ORDER BY place DESC))[1] AS error,
        (array_agg(status_code ORDER BY place DESC))[1] AS status_code
      FROM recorded GROUP BY endpoint_id
    ), counted AS (
      INSERT INTO attempt_counts AS counts (endpoint_id, span_seconds, start, delivered, failed, total_ms)
      SELECT endpoint_id, span, date_bin(span * interval '1 s', last_at, 'epoch'), delivered, failed, total_ms
      FROM summed, unnest(ARRAY[60, 3600]) span
      ON CONFLICT (endpoint_id, span_seconds, start) DO UPDATE SET delivered = counts.delivered + excluded.delivered,
        failed = counts.failed + excluded.failed, total_ms = counts.total_ms + excluded.total_ms
    )
    UPDATE endpoints SET
      failing_since = CASE WHEN error IS NULL THEN NULL WHEN delivered > 0 THEN last_at
        ELSE coalesce(failing_since, first_at) END,
      last_attempt_at = last_at, last_delivered_at = coalesce(delivered_at, last_delivered_at),
      last_undelivered_at = CASE WHEN gave_up THEN statement_timestamp() ELSE last_undelivered_at END,
      last_error = error, last_status_code = status_code
    FROM summed WHERE id = endpoint_id`
}
