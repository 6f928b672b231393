import { PLATFORM_ID } from '@/lib/contract/event-types'
import { partTransaction } from '@/lib/system/part-transaction'

/**
 * One page of the schools' ids, worst first, of all or of those given. Only the head of a backlog is read. The two
 * tables are grouped together, since stale statistics could make a join read one of them for each row of the other.
 */
export async function rankPartners(among: string[] | null, offset: number, limit: number) {
  const rows = await partTransaction(
    (tx) => tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT partner_id AS id, NULL AS name, false AS wanted,
        CASE WHEN NOT sandbox AND NOT paused THEN failing_since END AS failing_since,
        -- Even of types that its filter no longer wants.
        last_undelivered_at IS NOT NULL AND (
          SELECT true FROM deliveries
          WHERE endpoint_id = endpoints.id AND missed_type IS NOT NULL AND next_attempt_at IS NULL AND NOT ever_delivered
          ORDER BY missed_type, event_id LIMIT 1) AS has_missed,
        (SELECT next_attempt_at FROM deliveries WHERE endpoint_id = endpoints.id AND next_attempt_at IS NOT NULL
          ORDER BY next_attempt_at LIMIT 1) AS due
      FROM endpoints WHERE deleted_at IS NULL
      UNION ALL SELECT id, name, ${!among}, NULL, NULL, NULL FROM partners WHERE erased_at IS NULL AND id <> ${PLATFORM_ID}
      UNION ALL SELECT unnest(${among ?? []}::text[]), NULL, true, NULL, NULL, NULL) facts
    GROUP BY id HAVING bool_or(wanted) AND count(name) > 0
    ORDER BY min(failing_since), bool_or(has_missed) IS NOT TRUE, min(due), min(name), id
    OFFSET ${offset} LIMIT ${limit}`,
  )
  return rows.map(({ id }) => id)
}
