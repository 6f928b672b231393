import { db } from '@/lib/system/database'

interface Backlog {
  pending: number
  /** A paused, failing or paced endpoint's delay is its partner's, so it is left out. */
  oldestDueSeconds: number
  failingEndpoints: number
}

/** Over all partners, but for the one that is left out. */
export async function measureBacklog(leftOut = '') {
  const [backlog] = await db().$queryRaw<[Backlog]>`
    SELECT (SELECT count(*)::int FROM deliveries WHERE next_attempt_at IS NOT NULL
        AND endpoint_id <> ALL(ARRAY(
          SELECT endpoint_id FROM cancellations UNION ALL SELECT id FROM endpoints WHERE partner_id = ${leftOut}))) AS pending,
      greatest(date_part('epoch', statement_timestamp() - min(due) FILTER (WHERE failing_since IS NULL AND next_start_at IS NULL)), 0)
        AS "oldestDueSeconds",
      count(failing_since)::int AS "failingEndpoints"
    FROM endpoints, LATERAL (SELECT min(next_attempt_at) AS due FROM deliveries WHERE endpoint_id = endpoints.id) head
    WHERE NOT paused AND deleted_at IS NULL AND partner_id <> ${leftOut}`
  return backlog
}
