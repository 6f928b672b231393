import type { SqlTransaction } from '@/lib/system/database'

/** How many new deliveries of an endpoint one call lines up by default. A job does the rest of a large batch. */
const NEW_AT_ONCE = 100
/** A delivery that is no longer pending is only stepped over, which is this many times cheaper. */
const STEPS_PER_PLACE = 20

interface Changes {
  endpointId: string
  /** Deliveries whose status or due time this transaction has changed. */
  deliveryIds?: number[]
}

/** What a claim of an ordered endpoint must leave alone, though it is first in its line. */
export interface Lines {
  orderingId: string
  /** Lines with a request open. It need not be the first's: an earlier event was resent, or the open one skipped. */
  busyLines: string[]
  /** A recovery has yet to queue events from this one on, and any of them may belong ahead of a later one. */
  recoveringFrom: number | null
}

/**
 * Brings the lines of ordered endpoints up to date with their changed deliveries and their next new ones, and marks the
 * first of each line. Whatever changes a pending delivery calls this, under the endpoint's lock. A publish does not: ids
 * commit in order, so the new deliveries are those after `lined_up_to`. It is one statement, as every claim waits for it.
 */
export async function lineUp(tx: SqlTransaction, changes: Changes[], limit = NEW_AT_ONCE) {
  if (!changes.length) return new Map<string, Lines>()
  const [{ lines }] = await tx.$queryRaw<[{ lines: string }]>`
    WITH ordered AS (
      SELECT endpoint.*, "deliveryIds" || new.ids AS ids, coalesce(new.up_to, lined_up_to) AS up_to
      FROM json_to_recordset(${JSON.stringify(changes)}::json) change ("endpointId" text, "deliveryIds" bigint[]),
      LATERAL (
        SELECT id, ordering_id, lined_up_to FROM endpoints WHERE id = "endpointId" LIMIT 1) endpoint,
      LATERAL (
        WITH scanned AS MATERIALIZED (
          SELECT id, event_id, next_attempt_at FROM deliveries WHERE endpoint_id = endpoint.id AND event_id > lined_up_to
          ORDER BY event_id LIMIT ${limit * STEPS_PER_PLACE})
        SELECT array_agg(id) AS ids,
          CASE WHEN count(*) = ${limit} THEN max(event_id) ELSE (SELECT max(event_id) FROM scanned) END AS up_to
        FROM (SELECT id, event_id FROM scanned WHERE next_attempt_at IS NOT NULL LIMIT ${limit}) pending) new
      WHERE ordering_id IS NOT NULL
    ), known AS (
      SELECT ordering_id, delivery.*, leased, event_id <= up_to AND NOT leased AS changed
      FROM ordered, LATERAL (
        SELECT unnest(ids) AS id, false AS leased
        UNION SELECT delivery_id, true FROM leases WHERE endpoint_id = ordered.id AND expires_at > statement_timestamp()
      ) asked, LATERAL (
        SELECT (SELECT line_of(id, type, lesson_key) FROM events WHERE partner_id = delivery.partner_id AND id = event_id)
          AS line, event_id, id AS delivery_id, partner_id, attempt_count, next_attempt_at
        FROM deliveries delivery WHERE id = asked.id AND NOT test LIMIT 1) delivery
    ), contenders AS (
      -- A line's first is one of its changed deliveries, or else the earliest of the others.
      SELECT ordering_id, line, event_id, delivery_id, partner_id, attempt_count, next_attempt_at, NULL AS was_first
      FROM known WHERE changed AND next_attempt_at IS NOT NULL
      UNION ALL
      SELECT earliest.* FROM (
        SELECT ordering_id, line, array_agg(event_id) AS event_ids FROM known WHERE changed GROUP BY ordering_id, line
      ) touched, LATERAL (
        SELECT ordering_id, line, event_id, delivery_id, partner_id, attempt_count, next_attempt_at, is_first
        FROM line_places WHERE (ordering_id, line) = (touched.ordering_id, touched.line) AND event_id <> ALL(event_ids)
        ORDER BY event_id LIMIT 1) earliest
    ), placed AS (
      INSERT INTO line_places (ordering_id, line, event_id, delivery_id, partner_id, attempt_count, next_attempt_at, is_first)
      SELECT ordering_id, line, event_id, delivery_id, partner_id, attempt_count, next_attempt_at, is_first FROM (
        SELECT *, event_id = min(event_id) OVER (PARTITION BY ordering_id, line) AS is_first FROM contenders) judged
      WHERE is_first IS DISTINCT FROM was_first
      ON CONFLICT (ordering_id, line, event_id) DO UPDATE SET attempt_count = excluded.attempt_count,
        next_attempt_at = excluded.next_attempt_at, is_first = excluded.is_first
    ), left_lines AS (
      DELETE FROM line_places WHERE ctid = ANY(ARRAY(
        SELECT (SELECT ctid FROM line_places WHERE (ordering_id, line, event_id) = (known.ordering_id, known.line, known.event_id))
        FROM known WHERE changed AND next_attempt_at IS NULL))
    ), moved_on AS (
      UPDATE endpoints SET lined_up_to = up_to FROM ordered WHERE endpoints.id = ordered.id AND up_to > ordered.lined_up_to
    )
    SELECT coalesce(json_object_agg(id, json_build_object('orderingId', ordering_id,
      'busyLines', ARRAY(SELECT line FROM known WHERE leased AND ordering_id = ordered.ordering_id),
      'recoveringFrom', (SELECT min(next_event_id) FROM recoveries WHERE endpoint_id = ordered.id))), '{}')::text AS lines
    FROM ordered`
  return new Map(Object.entries(JSON.parse(lines) as Record<string, Lines>))
}
