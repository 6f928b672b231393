import type { Fault } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'

/**
 * The problems of each of these partners whose real events were made here before ids were raised past the old system's,
 * and still wait. Only an imported endpoint's receiver has seen those ids, and would drop the events as repeats.
 */
export async function findLowEventIds(tx: Transaction, partnerIds: string[], lastEventId: number | null | undefined) {
  if (!partnerIds.length || !lastEventId) return new Map<string, Fault[]>()
  const rows = await tx.$queryRaw<{ partner_id: string; id: bigint }[]>`
    SELECT partner_id, min(event_id) AS id FROM endpoints, LATERAL (
      SELECT event_id FROM deliveries JOIN events ON events.partner_id = deliveries.partner_id AND events.id = event_id
      WHERE endpoint_id = endpoints.id AND event_id <= ${lastEventId}::bigint AND next_attempt_at IS NOT NULL
        AND type <> 'webhook.test'
      ORDER BY event_id LIMIT 1) waiting
    WHERE partner_id = ANY(${partnerIds}::text[]) AND imported AND deleted_at IS NULL GROUP BY partner_id`
  return new Map(
    rows.map(({ partner_id, id }): [string, Fault[]] => {
      const detail =
        `events that wait for this partner, from id ${id}, have ids that the old system used, so its receiver may drop ` +
        'them as repeats. Erase the partner, import it again, and send its events and reports again'
      return [partner_id, [{ field: 'last_event_id', code: 'event_ids_reused', detail }]]
    }),
  )
}
