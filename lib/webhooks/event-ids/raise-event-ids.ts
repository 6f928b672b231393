import { db, type Transaction } from '@/lib/system/database'

/**
 * Once the transaction commits, every new event's id is above `figure`. Ids never go down. Returns the last id used
 * or skipped. Every draw waits for this transaction, so keep it short, and take no partner's lock in it.
 */
export async function raiseEventIds(tx: Transaction, figure: number) {
  const [{ last }] = await tx.$queryRaw<[{ last: bigint }]>`
    SELECT last_id AS last FROM watch_event_ids(above => ${figure}::bigint)`
  return Number(last)
}

/** The last id used or skipped: no event so far has a higher one. */
export async function readLastEventId() {
  const [{ last }] = await db().$queryRaw<[{ last: bigint | null }]>`
    SELECT pg_sequence_last_value('events_id_seq') AS last`
  return Number(last)
}
