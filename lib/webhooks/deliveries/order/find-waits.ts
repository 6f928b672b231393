import type { Delivery } from '@/lib/contract/deliveries'
import { indexedRead } from '@/lib/system/database'
import type { Delivery as Row } from '@/lib/system/generated/client'
import { liningUpOf } from './finish-lining-up'

export type Wait = Pick<Delivery, 'waiting_for' | 'blocked_by'>

const readWaits = (ids: bigint[]) =>
  indexedRead(
    (tx) => tx.$queryRaw<(Wait & { id: bigint; endpointId: string; placed: boolean })[]>`
      SELECT asked.id, endpoint_id AS "endpointId", event_id <= lined_up_to AS placed,
        (SELECT max(event_id)::float8 FROM line_places
          WHERE (ordering_id, line) = (endpoint.ordering_id, event.line) AND event_id < delivery.event_id) AS waiting_for,
        (SELECT json_build_object('delivery_id', delivery_id, 'event_id', event_id) FROM line_places
          WHERE (ordering_id, line) = (endpoint.ordering_id, event.line) AND event_id < delivery.event_id
          ORDER BY event_id LIMIT 1) AS blocked_by
      FROM unnest(${ids}::bigint[]) asked (id),
        LATERAL (SELECT partner_id, event_id, endpoint_id FROM deliveries WHERE id = asked.id LIMIT 1) delivery,
        LATERAL (SELECT ordering_id, lined_up_to FROM endpoints WHERE id = endpoint_id AND deleted_at IS NULL LIMIT 1) endpoint,
        LATERAL (
          SELECT line_of(id, type, lesson_key) AS line FROM events
          WHERE partner_id = delivery.partner_id AND id = delivery.event_id LIMIT 1) event
      WHERE ordering_id IS NOT NULL`,
  )

/** What each of these deliveries waits for, by its id. Only a pending one of an ordered endpoint has an entry. */
export async function findWaits(rows: Row[]): Promise<Map<bigint, Wait>> {
  const ids = rows.flatMap(({ id, status, test }) => (status === 'pending' && !test ? id : []))
  let waits = ids.length ? await readWaits(ids) : []
  // A read that comes straight after a publish may be ahead of the engine.
  const behind = new Set(waits.flatMap(({ placed, endpointId }) => (placed ? [] : endpointId)))
  for (const endpointId of behind) await liningUpOf(endpointId)()
  if (behind.size) waits = await readWaits(ids)
  return new Map(waits.map(({ id, waiting_for, blocked_by }) => [id, { waiting_for, blocked_by }]))
}
