import type { SqlTransaction } from '@/lib/system/database'
import type { Recorded } from './record-attempts'
import { isMissed } from './record-missed'

/** When the first real event failed after the last delivery among these attempts. A failed test raises no alarm. */
function failingAt(recorded: Recorded[]) {
  const failures = recorded.slice(recorded.findLastIndex(({ attempt }) => !attempt.outcome.error) + 1)
  const starts = failures.flatMap(({ test, attempt }) => (test ? [] : attempt.startedAt))
  return starts.length ? new Date(Math.min(...starts)) : null
}

function sumUp(endpointId: string, recorded: Recorded[]) {
  const attempts = recorded.map(({ attempt }) => attempt)
  const starts = attempts.map(({ startedAt }) => startedAt)
  const deliveredStarts = attempts.flatMap(({ outcome, startedAt }) => (outcome.error ? [] : startedAt))
  const { error, statusCode } = attempts.at(-1)!.outcome
  const lastDelivered = attempts.findLast(({ outcome }) => !outcome.error)?.outcome
  return {
    endpoint_id: endpointId,
    delivered: deliveredStarts.length,
    failed: attempts.length - deliveredStarts.length,
    total_ms: attempts.reduce((sum, { durationMs }) => sum + durationMs, 0),
    failing_at: failingAt(recorded),
    last_at: new Date(Math.max(...starts)),
    delivered_at: deliveredStarts.length ? new Date(Math.max(...deliveredStarts)) : null,
    old_secret: lastDelivered && Boolean(lastDelivered.trace?.repeated_for?.includes('other_secret')),
    gave_up: recorded.some(isMissed),
    error,
    status_code: statusCode,
  }
}

/** Adds attempts to their endpoints' health and charts, with one write for an endpoint however many there were. */
export async function recordHealth(tx: SqlTransaction, recorded: Recorded[]) {
  if (!recorded.length) return
  const of = (id: string) => recorded.filter(({ claim }) => claim.endpointId === id)
  const sums = [...new Set(recorded.map(({ claim }) => claim.endpointId))].map((id) => sumUp(id, of(id)))
  await tx.$executeRaw`
    WITH sums AS (
      SELECT * FROM json_to_recordset(${JSON.stringify(sums)}::json) sums (
        endpoint_id text, delivered int, failed int, total_ms bigint, failing_at timestamptz, last_at timestamptz,
        delivered_at timestamptz, old_secret boolean, gave_up boolean, error attempt_error, status_code int)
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
