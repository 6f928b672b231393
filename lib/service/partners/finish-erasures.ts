import { db, type Transaction } from '@/lib/system/database'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { roundRobin } from '@/lib/system/round-robin'
import { eraseEventsAbout } from './erase-events-about'

interface History {
  table: string
  /** What follows `partner_id` in an index. With it, a part starts where the last ended, and not among its dead rows. */
  by?: string
  where?: string
}

/**
 * The tables that grow with a partner's history, each before those that it refers to.
 * Any other goes with its parent: attempts with their delivery, marks with their session, the rest with the partner.
 */
export const HISTORY: History[] = [
  { table: 'stored_answers' },
  { table: 'deliveries', by: 'event_id' },
  { table: 'events', by: 'id' },
  { table: 'search_blocks', by: 'after_event_id' },
  { table: 'lesson_sessions', by: 'started_at' },
  { table: 'lessons' },
  { table: 'ledger_entries', by: 'id' },
  { table: 'sessions_before_ledger' },
  { table: 'top_ups_before_ledger' },
  { table: 'audit_entries' },
  { table: 'attempt_counts', where: 'endpoint_id IN (SELECT id FROM endpoints WHERE partner_id = $1)' },
  { table: 'endpoints' },
]

/** Returns a step that erases some of a table's rows, and says whether more may be left. */
function eraseRowsOf({ table, by, where = 'partner_id = $1' }: History) {
  let from: string[] = []
  return async (tx: Transaction, partnerId: string, limit: number) => {
    const onward = by ? `${from.length ? `AND ${by} >= $3` : ''} ORDER BY ${by}` : ''
    const [{ erased, last }] = await tx.$queryRawUnsafe<[{ erased: number; last: string | null }]>(
      `WITH erased AS (
        DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE ${where} ${onward} LIMIT $2))
        RETURNING ${by ?? 'NULL'} AS place)
      SELECT count(*)::int AS erased, max(place)::text AS last FROM erased`,
      partnerId,
      limit,
      ...from,
    )
    from = last === null ? [] : [last]
    return erased === limit
  }
}

/** Returns the `part` that erases what is left of an erased partner, and at last its row. */
export function erasureOf(partnerId: string) {
  const left = [eraseEventsAbout, ...HISTORY.map(eraseRowsOf)].map((erase) => ({ erase, sized: createPartSizer() }))
  return () =>
    partTransaction(async (tx) => {
      // Keeps two instances apart. No publish or report waits for an erased partner's lock.
      const found = await tx.$executeRaw`SELECT FROM partners WHERE id = ${partnerId} FOR NO KEY UPDATE`
      if (!found) return false
      if (!left[0]) {
        await tx.partner.delete({ where: { id: partnerId } })
        return false
      }
      const { erase, sized } = left[0]
      if (!(await sized((limit) => erase(tx, partnerId, limit)))) left.shift()
      return true
    })
}

async function findErased() {
  return (await db().partner.findMany({ where: { erasedAt: { not: null } }, select: { id: true } })).map(({ id }) => id)
}

export const finishErasures = (signal: AbortSignal) => roundRobin(findErased, erasureOf, signal)
