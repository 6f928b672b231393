import type { Missed } from '@/lib/contract/endpoints'
import { formatTime } from '@/lib/contract/fields'
import { limits } from '@/lib/contract/limits'
import type { Endpoint } from '@/lib/system/generated/client'
import { partTransaction } from '@/lib/system/part-transaction'
import { runtime } from '@/lib/system/runtime'
import { typesOwedToEach } from '@/lib/webhooks/event-types/types-owed'

/** Each count may read thousands of entries, and the embedded database cannot interrupt a statement. */
const ENDPOINTS_AT_ONCE = 20

interface Row {
  id: string
  count: number
  since: Date
  last: bigint
}

async function readMissed(endpoints: Endpoint[]) {
  const types = await typesOwedToEach(endpoints)
  const asked = endpoints.map(({ id, partnerId }, index) => ({ id, partner: partnerId, types: types[index] }))
  return partTransaction(
    (tx) => tx.$queryRaw<Row[]>`
      SELECT asked.id, found.*
      FROM json_to_recordset(${JSON.stringify(asked)}::text::json) asked (id text, partner text, types text[]), LATERAL (
        WITH missed AS NOT MATERIALIZED (
          SELECT missed_type, event_id FROM deliveries
          WHERE endpoint_id = asked.id AND missed_type IS NOT NULL AND next_attempt_at IS NULL AND NOT ever_delivered
        ), ends AS (
          SELECT min((SELECT event_id FROM missed WHERE missed_type = owed ORDER BY event_id LIMIT 1)) AS first,
            max((SELECT event_id FROM missed WHERE missed_type = owed ORDER BY event_id DESC LIMIT 1)) AS last
          FROM unnest(types) owed
        )
        SELECT last, (SELECT accepted_at FROM events WHERE partner_id = partner AND id = first) AS since,
          (SELECT count(*)::int FROM (
            SELECT FROM missed WHERE missed_type = ANY(types)
            ORDER BY missed_type, event_id LIMIT ${limits.backlogCount}) counted) AS count
        FROM ends OFFSET 0) found
      WHERE since IS NOT NULL`,
  )
}

function presentMissed({ count, since, last }: Row): Missed {
  const erasedAt = new Date(since.getTime() + runtime().settings.retentionMs)
  return { count, since: formatTime(since), first_erased_at: formatTime(erasedAt), last_event_id: Number(last) }
}

/**
 * By endpoint id, the real events whose attempts ran out before the endpoint ever took them, and that its filter still
 * wants. Every count of them that anyone is shown comes from here. It reads one index, which holds nothing else.
 */
export async function findMissed(endpoints: Endpoint[]) {
  const left = endpoints.filter(({ lastUndeliveredAt }) => lastUndeliveredAt)
  const rows: Row[] = []
  while (left.length) rows.push(...(await readMissed(left.splice(0, ENDPOINTS_AT_ONCE))))
  return new Map(rows.map((row) => [row.id, presentMissed(row)]))
}
