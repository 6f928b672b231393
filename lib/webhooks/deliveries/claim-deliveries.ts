import { withCommit, type SqlTransaction } from '@/lib/system/database'
import type { Allowance } from './flow-control'
import { lockLeasing } from './lease-new-deliveries'
import type { Lines } from './order/line-up'

/** For this long after we accept an event, its first attempt goes ahead of a backlog. */
const NEW_FOR_MS = 60_000

export interface Claimed {
  id: number
  /** Of the attempt about to be made. */
  number: number
  test: boolean
  eventId: number
  type: string
  body: string
  acceptedAt: number
}

export interface Share extends Allowance, Partial<Lines> {
  endpointId: string
  /** How many leases the endpoint may hold in all, tests included. */
  slots: number
  backlogIsNext: boolean
  leaseMs: number
  /** How many may be taken now, tests included. */
  most?: number
}

/** What a claim took, and how soon there is more. Each wait is null if there is nothing of its kind. */
export interface Taken {
  claimed: Claimed[]
  testDueInMs: number | null
  otherDueInMs: number | null
  leaseEndsInMs: number | null
}

/** What an ordered endpoint may send, with the columns of `deliveries`. Those that wait their turn are in neither index. */
const FIRSTS_IN_LINE = `(
  SELECT delivery_id AS id, room.endpoint_id, partner_id, event_id, attempt_count, next_attempt_at, false AS test
  FROM line_places WHERE ordering_id = room.ordering_id AND is_first AND line <> ALL(room.busy_lines)
    AND coalesce(event_id < room.recovering_from, true)) firsts`

/**
 * Leases what is due and fits: tests first, and then new events and the backlog alternately. The endpoints must have
 * been locked by an earlier statement: only then does this one see every lease that a racing claim has taken.
 * Each queue is read from the head of an index of its own, so the length of a backlog costs nothing.
 */
const claimFrom = (queue: string) => `
    WITH room AS (
      SELECT "endpointId" AS endpoint_id, "backlogIsNext" AS backlog_is_next, starts, open.ids AS leased, open.first_end,
        least(greatest(slots - open.count, 0), most) AS free,
        least(greatest(least(slots, concurrency) - open.count, 0), most) AS free_for_others, "leaseMs" AS lease_ms,
        "orderingId" AS ordering_id, "busyLines" AS busy_lines, "recoveringFrom" AS recovering_from
      FROM json_to_recordset($1::json) share (
        "endpointId" text, slots int, concurrency int, starts int, "backlogIsNext" boolean, most int, "leaseMs" float8,
        "orderingId" text, "busyLines" text[], "recoveringFrom" bigint),
      LATERAL (
        SELECT count(*), coalesce(array_agg(delivery_id), '{}') AS ids, min(expires_at) AS first_end
        FROM leases WHERE endpoint_id = share."endpointId" AND expires_at > statement_timestamp()) open
    ), chosen AS (
      SELECT room.endpoint_id, room.first_end, room.lease_ms, choice.* FROM room, LATERAL (
        -- Of tests and of the oldest, one more than fits is read: it tells when the endpoint is next due.
        WITH tests AS (
          SELECT id, partner_id, event_id, attempt_count, next_attempt_at, test FROM deliveries
          WHERE endpoint_id = room.endpoint_id AND test AND next_attempt_at IS NOT NULL AND id <> ALL(room.leased)
          ORDER BY next_attempt_at, id LIMIT room.free + 1
        ), oldest AS (
          SELECT id, partner_id, event_id, attempt_count, next_attempt_at, test FROM ${queue}
          WHERE endpoint_id = room.endpoint_id AND next_attempt_at IS NOT NULL AND id <> ALL(room.leased)
          ORDER BY next_attempt_at, id LIMIT room.free_for_others + 1
        ), newest AS (
          -- Newest first, or a large batch of a moment ago would be a second backlog.
          SELECT id, partner_id, event_id, attempt_count, next_attempt_at, test FROM ${queue}
          WHERE endpoint_id = room.endpoint_id AND attempt_count = 0 AND next_attempt_at IS NOT NULL
            AND NOT test AND id <> ALL(room.leased)
          ORDER BY event_id DESC LIMIT (room.free_for_others + 1) / 2
        ), ranked AS (
          SELECT *, 0 AS rank FROM tests
          UNION ALL
          SELECT *, 2 * row_number() OVER (ORDER BY next_attempt_at, id) - backlog_is_next::int FROM oldest
          UNION ALL
          SELECT *, 2 * row_number() OVER (ORDER BY event_id DESC) - (NOT backlog_is_next)::int FROM newest
          -- What came in one commit with the oldest keeps its order. A recovered event is untried too, but not new.
          WHERE next_attempt_at > (SELECT min(next_attempt_at) FROM oldest)
            AND (SELECT accepted_at FROM events WHERE partner_id = newest.partner_id AND id = newest.event_id)
              > statement_timestamp() - ${NEW_FOR_MS} * interval '1 ms'
        ), lined_up AS (
          -- A delivery that is in two queues keeps its better rank. Those not yet due stand last, and take no place.
          SELECT id, partner_id, event_id, attempt_count, next_attempt_at, test,
            row_number() OVER line AS place, count(*) FILTER (WHERE NOT test) OVER line AS start
          FROM ranked GROUP BY id, partner_id, event_id, attempt_count, next_attempt_at, test
          WINDOW line AS (ORDER BY next_attempt_at > statement_timestamp(), min(rank), next_attempt_at, id)
        ), judged AS (
          SELECT *, next_attempt_at <= statement_timestamp()
            AND CASE WHEN test THEN place <= room.free ELSE place <= room.free_for_others AND start <= room.starts END
            AS taken
          FROM lined_up
        )
        SELECT array_agg(id) FILTER (WHERE taken) AS ids,
          min(next_attempt_at) FILTER (WHERE test AND NOT taken) AS test_due,
          min(next_attempt_at) FILTER (WHERE NOT test AND NOT taken) AS other_due,
          json_agg((
            SELECT json_build_object('id', judged.id, 'number', attempt_count + 1, 'test', test, 'eventId', event_id,
              'type', type, 'body', body, 'acceptedAt', date_part('epoch', accepted_at) * 1000)
            FROM events WHERE partner_id = judged.partner_id AND id = judged.event_id
          ) ORDER BY NOT test, event_id) FILTER (WHERE taken) AS claimed
        FROM judged) choice
    ), new_leases AS (
      -- A lease that has run out is taken over.
      INSERT INTO leases (endpoint_id, delivery_id, token, expires_at)
      SELECT endpoint_id, unnest(ids), $2::text, statement_timestamp() + lease_ms * interval '1 ms' FROM chosen
      ON CONFLICT (endpoint_id, delivery_id) DO UPDATE SET token = excluded.token, expires_at = excluded.expires_at
    )
    SELECT endpoint_id AS "endpointId", json_build_object('claimed', coalesce(claimed, '[]'),
      'testDueInMs', date_part('epoch', test_due - statement_timestamp()) * 1000,
      'otherDueInMs', date_part('epoch', other_due - statement_timestamp()) * 1000,
      'leaseEndsInMs', date_part('epoch', first_end - statement_timestamp()) * 1000)::text AS taken
    FROM chosen`

const CLAIM = { unordered: claimFrom('deliveries'), ordered: claimFrom(FIRSTS_IN_LINE) }

export async function claimDeliveries(tx: SqlTransaction, shares: Share[], token: string) {
  const takenBy = new Map<string, Taken>()
  const claiming = shares.flatMap(({ endpointId, slots }) => (slots ? endpointId : []))
  if (claiming.length) withCommit(tx, lockLeasing(tx, claiming))
  for (const [kind, statement] of Object.entries(CLAIM)) {
    const ofKind = shares.filter(({ orderingId }) => kind === (orderingId ? 'ordered' : 'unordered'))
    if (!ofKind.length) continue
    const rows = await tx.$queryRawUnsafe<{ endpointId: string; taken: string }[]>(
      statement,
      JSON.stringify(ofKind),
      token,
    )
    for (const { endpointId, taken } of rows) takenBy.set(endpointId, JSON.parse(taken) as Taken)
  }
  return takenBy
}
