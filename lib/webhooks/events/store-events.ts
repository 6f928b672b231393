import { isAdded } from '@/lib/contract/event-types'
import { lessonNamesOf } from '@/lib/contract/events'
import { limits } from '@/lib/contract/limits'
import { publicIdOf } from '@/lib/partners/public-id'
import type { SqlTransaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import type { Owed } from '../deliveries/lease-new-deliveries'
import { issuedIds, noteIssued } from '../event-ids/issued-ids'
import { countNewEvents } from '../search/new-events'
import type { Draft } from './draft'
import type { Entry } from './judge-drafts'

type Pair = [eventId: number, deliveryId: number]

/** No endpoint has more slots, so more than this many of one commit's deliveries are a backlog. */
const MOST_AT_ONCE = limits.maxInFlight

/** Draws ids in the order given, and writes the events and their deliveries. The partners must be locked. */
export async function storeEvents(tx: SqlTransaction, fresh: { draft: Draft; entry: Entry }[]) {
  const rows = fresh.map(({ draft, entry }) => {
    // The log's search finds an event of the platform's by its partner, as it finds a school's by its lesson.
    const { lesson_id, external_id } = draft.about
      ? { lesson_id: draft.about, external_id: publicIdOf(draft.about) }
      : lessonNamesOf(draft.data)
    return {
      partner_id: draft.partnerId,
      type: draft.type,
      // The body, but for its opening brace and id.
      rest: JSON.stringify(entry.content).slice(1),
      sample: draft.sample,
      added: isAdded(draft.type) || undefined,
      only_to: draft.onlyTo,
      idempotency_key: draft.idempotencyKey ? searchKey(draft.idempotencyKey) : undefined,
      // A search is trimmed, so what it looks for is too.
      lesson_key: lesson_id ? searchKey(lesson_id.trim()) : undefined,
      external_key: external_id ? searchKey(external_id.trim()) : undefined,
    }
  })
  const [{ ids, endpoints }] = await tx.$queryRaw<[{ ids: string; endpoints: string | null }]>`
    WITH numbered AS MATERIALIZED (
      SELECT nextval('events_id_seq') AS id, draft.*
      FROM json_to_recordset(${JSON.stringify(rows)}::json) draft (partner_id text, type text, rest text,
        sample boolean, added boolean, only_to text[], idempotency_key text, lesson_key text, external_key text)
      -- Runs once, before the first id is drawn: the database may be another than it was a moment ago.
      WHERE (SELECT guard_event_ids(${issuedIds().highest}::bigint))
    ), stored AS (
      INSERT INTO events (partner_id, id, type, body, sample, accepted_at, idempotency_key, lesson_key, external_key)
      SELECT partner_id, id, type, '{"id":' || id || ',' || rest, sample IS TRUE,
        date_trunc('milliseconds', statement_timestamp()), idempotency_key, lesson_key, external_key
      FROM numbered
    ), owed AS (
      INSERT INTO deliveries (partner_id, event_id, endpoint_id, next_attempt_at, test)
      SELECT event.partner_id, event.id, endpoint.id, statement_timestamp(), only_to IS NOT NULL
      FROM numbered event, LATERAL (
        SELECT id FROM endpoints WHERE partner_id = event.partner_id AND deleted_at IS NULL
          AND coalesce(id = ANY(only_to), NOT sandbox
            AND (cardinality(event_types) = 0 AND added IS NULL OR type = ANY(event_types) OR '*' = ANY(event_types)))
        -- A sorted subquery stays a look-up by partner. As a join, it may compare every event with every endpoint.
        ORDER BY id) endpoint
      ORDER BY event.id, endpoint.id
      RETURNING id, event_id, endpoint_id
    )
    SELECT (SELECT json_agg(id ORDER BY id) FROM numbered)::text AS ids,
      (SELECT json_object_agg(endpoint_id, pairs) FROM (
        SELECT endpoint_id, CASE WHEN count(*) <= ${MOST_AT_ONCE} THEN array_agg(ARRAY[event_id, id]) END AS pairs
        FROM owed GROUP BY endpoint_id) grouped)::text AS endpoints`
  const drawn = JSON.parse(ids) as number[]
  noteIssued(tx, drawn.at(-1)!)
  countNewEvents(rows)

  const [rowOf, acceptedAt] = [new Map(drawn.map((id, place) => [id, rows[place]!])), Date.now()]
  function firstAttempt([eventId, id]: Pair) {
    const { type, rest, only_to } = rowOf.get(eventId)!
    return { id, number: 1, test: Boolean(only_to), eventId, type, body: `{"id":${eventId},${rest}`, acceptedAt }
  }
  const owed = Object.entries(JSON.parse(endpoints ?? '{}') as Record<string, Pair[] | null>).map(
    ([endpointId, pairs]): Owed => ({
      endpointId,
      deliveries: pairs && pairs.sort(([a], [b]) => a - b).map(firstAttempt),
    }),
  )
  return { ids: drawn, owed }
}
