import type pg from 'pg'

const RAISE_LOCK = 7_210_003

// The margin keeps this from ever moving the sequence back while another instance draws from it.
const RAISE = `
  SELECT pg_advisory_xact_lock(${RAISE_LOCK});
  SELECT setval('events_id_seq', microseconds)
  FROM events_id_seq, LATERAL (SELECT (extract(epoch FROM clock_timestamp()) * 1e6)::bigint AS microseconds) now
  WHERE last_value < microseconds - 100000`

/** A restored backup or a promoted replica would hand out ids again, and receivers would drop those events as repeats. */
export async function raiseEventIds(client: pg.ClientBase) {
  const { rowCount } = await client.query(`SELECT WHERE to_regclass('events_id_seq') IS NOT NULL`)
  if (rowCount) await client.query(RAISE)
}
