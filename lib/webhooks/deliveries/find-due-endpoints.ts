import { db } from '@/lib/system/database'

/** The endpoints that have had a delivery due for at least this long. This is how lost wakes are made good. */
export async function findDueEndpoints(overdueMs = 0) {
  const rows = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM endpoints
    WHERE NOT paused AND deleted_at IS NULL
      AND (SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id)
        <= statement_timestamp() - ${overdueMs} * interval '1 ms'`
  return rows.map(({ id }) => id)
}
