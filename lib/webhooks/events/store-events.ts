import { isAdded } from '@/lib/contract/event-types'
import { lessonNamesOf } from '@/lib/contract/events'
import { publicIdOf } from '@/lib/partners/public-id'
import type { SqlTransaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import { LEASE_NEW, leaseTerms, type LeasedRow, type Offer } from '../deliveries/lease-new-deliveries'
import { issuedIds, noteIssued } from '../event-ids/issued-ids'
import { countNewEvents } from '../search/new-events'
import type { Draft } from './draft'
import type { Entry } from './judge-drafts'

const STORE = `
  WITH numbered AS MATERIALIZED (
    SELECT nextval('events_id_seq') AS id, draft.*
    FROM json_to_recordset($4::json) draft (partner_id text, type text, rest text,
      sample boolean, added boolean, only_to text[], idempotency_key text, lesson_key text, external_key text)
    -- Runs once, before the first id is drawn: the database may be another than it was a moment ago.
    WHERE (SELECT guard_event_ids($5::bigint))
  ), new_events AS (
    INSERT INTO events (partner_id, id, type, body, sample, accepted_at, idempotency_key, lesson_key, external_key)
    SELECT partner_id, id, type, '{"id":' || id || ',' || rest, sample IS TRUE,
      date_trunc('milliseconds', statement_timestamp()), idempotency_key, lesson_key, external_key
    FROM numbered
  ), new_deliveries AS (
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
  ), owed AS (
    SELECT endpoint_id, array_agg(id) AS ids, array_agg(event_id) AS "eventIds"
    FROM (SELECT * FROM new_deliveries ORDER BY endpoint_id, id) sorted GROUP BY endpoint_id
  ), ${LEASE_NEW}
  SELECT json_build_object('ids', ARRAY(SELECT id FROM numbered ORDER BY id),
    'leased', (SELECT json_agg(leased) FROM leased),
    'queued', ARRAY(SELECT endpoint_id FROM owed EXCEPT SELECT id FROM leased WHERE free >= cardinality(ids)))::text AS json`

interface Stored {
  ids: number[]
  leased: LeasedRow[] | null
  /** The endpoints with a new delivery that was not leased. */
  queued: string[]
}

/**
 * Draws ids in the order given, writes the events and their deliveries, and leases what the offer has room for. It is
 * one statement, and is sent at once. The partners must be locked.
 */
export async function storeEvents(tx: SqlTransaction, fresh: { draft: Draft; entry: Entry }[], offer: Offer | null) {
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
  const { values, leasedOf } = leaseTerms(offer)
  const [{ json }] = await tx.$queryRawUnsafe<[{ json: string }]>(
    STORE,
    ...values,
    JSON.stringify(rows),
    issuedIds().highest,
  )
  const { ids, leased, queued } = JSON.parse(json) as Stored
  noteIssued(tx, ids.at(-1)!)
  countNewEvents(rows)

  const [rowOf, acceptedAt] = [new Map(ids.map((id, place) => [id, rows[place]!])), Date.now()]
  function firstAttempt(id: number, eventId: number) {
    const { type, rest, only_to } = rowOf.get(eventId)!
    return { id, number: 1, test: Boolean(only_to), eventId, type, body: `{"id":${eventId},${rest}`, acceptedAt }
  }
  return { ids, leased: leased?.map((row) => leasedOf(row, firstAttempt)) ?? [], queued }
}
