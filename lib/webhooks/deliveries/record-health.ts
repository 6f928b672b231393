import type { SqlTransaction } from '@/lib/system/database'
import { byEndpoint, type Recorded } from './record-attempts'
import { isMissed } from './record-missed'

/** Times are in Unix milliseconds. A failed test raises no alarm. */
function sumUp([endpointId, recorded]: [string, Recorded[]]) {
  const { error, statusCode } = recorded.at(-1)!.attempt.outcome
  const sums = {
    endpoint_id: endpointId,
    delivered: 0,
    failed: 0,
    total_ms: 0,
    last_ms: 0,
    delivered_ms: undefined as number | undefined,
    /** When the first real event failed after the last delivery. */
    failing_ms: undefined as number | undefined,
    old_secret: undefined as boolean | undefined,
    gave_up: recorded.some(isMissed),
    error,
    status_code: statusCode,
  }
  for (const { test, attempt } of recorded) {
    const { outcome, startedAt } = attempt
    sums.total_ms += attempt.durationMs
    sums.last_ms = Math.max(sums.last_ms, startedAt)
    if (outcome.error) {
      sums.failed++
      if (!test) sums.failing_ms = Math.min(sums.failing_ms ?? Infinity, startedAt)
    } else {
      sums.delivered++
      sums.delivered_ms = Math.max(sums.delivered_ms ?? 0, startedAt)
      sums.failing_ms = undefined
      sums.old_secret = Boolean(outcome.trace?.repeated_for?.includes('other_secret'))
    }
  }
  return sums
}

/** Adds attempts to their endpoints' health and charts, with one write for an endpoint however many there were. */
export async function recordHealth(tx: SqlTransaction, recorded: Recorded[]) {
  if (!recorded.length) return
  const sums = [...byEndpoint(recorded)].map(sumUp)
  await tx.$executeRaw`
    WITH sums AS (
      SELECT *, to_timestamp(last_ms / 1000) AS last_at, to_timestamp(delivered_ms / 1000) AS delivered_at,
        to_timestamp(failing_ms / 1000) AS failing_at
      FROM json_to_recordset(${JSON.stringify(sums)}::json) sums (
        endpoint_id text, delivered int, failed int, total_ms bigint, last_ms float8, delivered_ms float8,
        failing_ms float8, old_secret boolean, gave_up boolean, error attempt_error, status_code int)
    ), chart_counts AS (
      INSERT INTO attempt_counts AS counts (endpoint_id, span_seconds, start, delivered, failed, total_ms)
      SELECT endpoint_id, span, date_bin(span * interval '1 s', last_at, 'epoch'), delivered, failed, total_ms
      FROM sums, unnest(ARRAY[60, 3600]) span
      ON CONFLICT (endpoint_id, span_seconds, start) DO UPDATE SET delivered = counts.delivered + excluded.delivered,
        failed = counts.failed + excluded.failed, total_ms = counts.total_ms + excluded.total_ms
    )
    UPDATE endpoints SET
      failing_since = CASE WHEN delivered > 0 THEN failing_at ELSE coalesce(failing_since, failing_at) END,
      last_attempt_at = last_at, last_delivered_at = coalesce(delivered_at, last_delivered_at),
      last_undelivered_at = CASE WHEN gave_up THEN statement_timestamp() ELSE last_undelivered_at END,
      last_error = error, last_status_code = status_code, uses_old_secret = coalesce(old_secret, uses_old_secret)
    FROM sums WHERE id = endpoint_id`
}
