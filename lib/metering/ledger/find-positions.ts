import { db } from '@/lib/system/database'
import { NO_TOTALS, type Totals } from './ledger-rules'

/** A place in a partner's ledger: the id of the last entry before it, or 0, and the totals so far. */
export type Position = Totals & { id: number }

/**
 * Where each ledger stood just before each moment. One statement, so all are from one state of the books,
 * and one step down an index for each, however long the history.
 */
export async function findPositions(asked: { partnerId: string; before: Date }[]): Promise<Position[]> {
  const rows = await db().$queryRaw<{ entry: Position | null }[]>`
    SELECT (
      SELECT to_json(entry) FROM ledger_entries entry
      WHERE entry.partner_id = asked.partner_id AND booked_at < asked.moment ORDER BY booked_at DESC, id DESC LIMIT 1
    ) AS entry
    FROM unnest(${asked.map(({ partnerId }) => partnerId)}::text[],
      ${asked.map(({ before }) => before.toISOString())}::timestamptz[]) WITH ORDINALITY asked(partner_id, moment, place)
    ORDER BY place`
  return rows.map(({ entry }) => entry ?? { ...NO_TOTALS, id: 0 })
}
