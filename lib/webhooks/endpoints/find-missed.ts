import type { Missed } from '@/lib/contract/endpoints'
import { formatTime } from '@/lib/contract/fields'
import { limits } from '@/lib/contract/limits'
import type { Endpoint } from '@/lib/system/generated/client'
import { partTransaction } from '@/lib/system/part-transaction'
import { runtime } from '@/lib/system/runtime'
import { typesOwedTo } from '@/lib/webhooks/event-types/types-owed'

interface Row {
  count: number
  since: Date | null
  last: bigint
}

/**
 * The real events whose attempts ran out before the endpoint ever took them, and that its filter still wants. Every
 * count of them that anyone is shown comes from here. It reads one index, which holds nothing else.
 */
export async function findMissed(endpoint: Endpoint): Promise<Missed | null> {
  if (!endpoint.lastUndeliveredAt) return null
  const { id, partnerId } = endpoint
  const types = await typesOwedTo(endpoint)
  const [{ count, since, last }] = await partTransaction(
    (tx) => tx.$queryRaw<[Row]>`
      WITH missed AS NOT MATERIALIZED (
        SELECT missed_type, event_id FROM deliveries
        WHERE endpoint_id = ${id} AND missed_type IS NOT NULL AND next_attempt_at IS NULL AND NOT ever_delivered
      ), ends AS (
        SELECT min((SELECT event_id FROM missed WHERE missed_type = owed ORDER BY event_id LIMIT 1)) AS first,
          max((SELECT event_id FROM missed WHERE missed_type = owed ORDER BY event_id DESC LIMIT 1)) AS last
        FROM unnest(${types}::text[]) owed
      )
      SELECT last, (SELECT accepted_at FROM events WHERE partner_id = ${partnerId} AND id = first) AS since,
        (SELECT count(*)::int FROM (
          SELECT FROM missed WHERE missed_type = ANY(${types}::text[])
          ORDER BY missed_type, event_id LIMIT ${limits.backlogCount}) counted) AS count
      FROM ends`,
  )
  if (!since) return null
  const erasedAt = new Date(since.getTime() + runtime().settings.retentionMs)
  return { count, since: formatTime(since), first_erased_at: formatTime(erasedAt), last_event_id: Number(last) }
}
