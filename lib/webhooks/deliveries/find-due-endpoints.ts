import { sqlTransaction } from '@/lib/system/sql-transaction'

/** The endpoints that have had a delivery due for at least this long. This is how lost wakes are made good. */
export async function findDueEndpoints(overdueMs = 0) {
  const rows = await sqlTransaction(
    (tx) => tx.$queryRaw<{ id: string }[]>`
    WITH RECURSIVE heads AS (
      -- From one endpoint's first pending delivery to the next one's, so that idle endpoints cost nothing.
      SELECT '' COLLATE "C" AS endpoint_id, NULL::timestamptz(6) AS due
      UNION ALL
      SELECT next.* FROM heads, LATERAL (
        SELECT endpoint_id, next_attempt_at FROM deliveries
        WHERE endpoint_id > heads.endpoint_id AND next_attempt_at IS NOT NULL
        ORDER BY endpoint_id, next_attempt_at LIMIT 1) next
    )
    SELECT id FROM heads, LATERAL (SELECT * FROM endpoints WHERE id = heads.endpoint_id LIMIT 1) endpoints,
      (SELECT statement_timestamp() - ${overdueMs}::float8 * interval '1 ms' AS since) overdue
    WHERE due <= since AND NOT paused AND deleted_at IS NULL
      AND coalesce(last_start_at + interval '1 s' / max_per_second <= since, true)
      AND CASE WHEN next_start_at > since
        -- Only a test goes during a hold.
        THEN (SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id AND test)
        WHEN ordering_id IS NOT NULL THEN least(
          (SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id AND test),
          (SELECT min(next_attempt_at) FROM line_places WHERE ordering_id = endpoints.ordering_id AND is_first))
        ELSE due END <= since`,
    'delivery',
  )
  return rows.map(({ id }) => id)
}
