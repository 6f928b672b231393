import type pg from 'pg'
import { PLATFORM_ID } from '@/lib/contract/event-types'

// Everything is added up afresh from the entries and the lessons' states, with none of the code that wrote them.

/** For each partner, the first entry at which each rule fails. */
const ENTRY_FAULTS = `
  SELECT partner_id, format('entry %s: %s', min(id), broken) AS fault
  FROM (
    SELECT partner_id, id, ARRAY[
      CASE WHEN id <> row_number() OVER so_far THEN 'an entry before it is missing' END,
      CASE WHEN booked_at < lag(booked_at) OVER so_far THEN 'it is booked earlier than the entry before it' END,
      CASE WHEN balance_after IS DISTINCT FROM CASE WHEN bool_or(kind <> 'lesson') OVER so_far THEN sum(seconds) OVER so_far END
        THEN 'balance_after is not the sum of the entries so far' END,
      CASE WHEN kind = 'lesson' AND counted_seconds IS DISTINCT FROM uncovered_seconds + unmetered_seconds - seconds
        THEN 'its charged, uncovered and unmetered seconds do not add up to counted_seconds' END,
      CASE WHEN minutes <> ceil(counted_seconds / 60.0) THEN 'minutes is not counted_seconds rounded up' END,
      CASE WHEN (total_top_up_seconds, total_adjustment_seconds, total_charged_seconds, total_uncovered_seconds,
          total_unmetered_seconds, total_sessions, total_full_minutes, total_board_minutes) <> (
        coalesce(sum(seconds) FILTER (WHERE kind = 'top_up') OVER so_far, 0),
        coalesce(sum(seconds) FILTER (WHERE kind IN ('opening', 'set', 'adjustment')) OVER so_far, 0),
        coalesce(sum(-seconds) FILTER (WHERE kind = 'lesson') OVER so_far, 0),
        coalesce(sum(uncovered_seconds) OVER so_far, 0),
        coalesce(sum(unmetered_seconds) OVER so_far, 0),
        count(*) FILTER (WHERE kind = 'lesson') OVER so_far,
        coalesce(sum(minutes) FILTER (WHERE mode = 'full') OVER so_far, 0),
        coalesce(sum(minutes) FILTER (WHERE mode = 'board') OVER so_far, 0))
        THEN 'the running totals, which statements are made from, are not the sums of the entries so far' END
    ] AS faults
    FROM ledger_entries WINDOW so_far AS (PARTITION BY partner_id ORDER BY id)
  ) entry, unnest(faults) broken
  WHERE broken IS NOT NULL GROUP BY partner_id, broken ORDER BY min(id), broken`

const BALANCE_FAULTS = `
  WITH sums AS (
    SELECT partner.id AS partner_id, balance.seconds AS balance, coalesce(booked.seconds, 0) AS booked,
      coalesce(booked.is_metered, false) AS is_metered,
      coalesce(open.seconds, 0) AS open, coalesce(balance.open_session_seconds, 0) AS said_open
    FROM partners partner LEFT JOIN balances balance ON balance.partner_id = partner.id
    LEFT JOIN (
      SELECT partner_id, sum(seconds) AS seconds, bool_or(kind <> 'lesson') AS is_metered FROM ledger_entries GROUP BY 1
    ) booked ON booked.partner_id = partner.id
    LEFT JOIN (
      SELECT partner_id, sum((state #>> '{session,chargedSeconds}')::bigint) AS seconds FROM lessons GROUP BY 1
    ) open ON open.partner_id = partner.id
  )
  SELECT partner_id, format('the entries add up to %s s and open sessions have been charged %s s, but the balance is %s',
    booked, open, coalesce(balance || ' s', 'not set')) AS fault
  FROM sums WHERE booked - open <> coalesce(balance, 0) OR is_metered <> (balance IS NOT NULL)
  UNION ALL SELECT partner_id, format('open sessions have been charged %s s, but open_session_seconds is %s', open, said_open)
  FROM sums WHERE open <> said_open`

const SESSION_FAULTS = `
  SELECT DISTINCT ON (partner_id) session.partner_id, format('session %s has ended, and no entry agrees with it', id) AS fault
  FROM lesson_sessions session WHERE ended_at IS NOT NULL AND charged_seconds IS NOT NULL AND NOT EXISTS (
    SELECT FROM ledger_entries entry WHERE session_id = session.id AND kind = 'lesson'
      AND entry.counted_seconds = session.counted_seconds AND seconds = -charged_seconds)
  ORDER BY partner_id, started_at`

/** What is off in each partner's books. Give it a client that sees one snapshot, and it may run beside the service. */
export async function verifyBooks(client: pg.ClientBase) {
  const { rows: partners } = await client.query<{ id: string; public_id: string }>(
    'SELECT id, public_id FROM partners WHERE erased_at IS NULL AND id <> $1 ORDER BY public_id',
    [PLATFORM_ID],
  )
  const books = new Map(partners.map(({ id, public_id }) => [id, { partnerId: public_id, faults: [] as string[] }]))
  for (const sql of [BALANCE_FAULTS, ENTRY_FAULTS, SESSION_FAULTS]) {
    const { rows } = await client.query<{ partner_id: string; fault: string }>(sql)
    for (const { partner_id, fault } of rows) books.get(partner_id)?.faults.push(fault)
  }
  return [...books.values()]
}
