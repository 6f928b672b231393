import { transaction } from '@/lib/system/database'

/** The endpoints that have had a delivery due for at least this long. This is how lost wakes are made good. */
export async function findDueEndpoints(overdueMs = 0) {
  const rows = await transaction(
    (tx) => tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM endpoints, (SELECT statement_timestamp() - ${overdueMs} * interval '1 ms' AS since) overdue
    WHERE NOT paused AND deleted_at IS NULL
      AND coalesce(last_start_at + interval '1 s' / max_per_second <= since, true)
      AND CASE WHEN next_start_at > since
        -- Only a test goes during a hold.
        THEN (SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id AND test)
        WHEN ordering_id IS NOT NULL THEN least(
          (SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id AND test),
          (SELECT min(next_attempt_at) FROM line_places WHERE ordering_id = endpoints.ordering_id AND is_first))
        ELSE (SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id) END <= since`,
    'delivery',
  )
  return rows.map(({ id }) => id)
}
