import { indexedRead } from '@/lib/system/database'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { roundRobin } from '@/lib/system/round-robin'

/** Orderings that still have places, though their endpoint is gone or no longer ordered. One index entry of each is read. */
async function findUnused() {
  const rows = await indexedRead(
    (tx) => tx.$queryRaw<{ id: string }[]>`
      WITH RECURSIVE orderings (id) AS (
        SELECT min(ordering_id) FROM line_places
        UNION ALL
        SELECT (SELECT min(ordering_id) FROM line_places WHERE ordering_id > id) FROM orderings WHERE id IS NOT NULL)
      SELECT id FROM orderings WHERE id IS NOT NULL
        AND (SELECT count(*) FROM endpoints WHERE ordering_id = orderings.id AND deleted_at IS NULL) = 0`,
  )
  return rows.map(({ id }) => id)
}

function erasureOf(orderingId: string) {
  const sized = createPartSizer(100)
  // A part starts where the last ended, and not among its dead rows.
  let from = { line: '', event_id: 0n }
  return () =>
    partTransaction(async (tx) => {
      const [last] = await sized(
        (limit) => tx.$queryRaw<(typeof from)[]>`
          WITH erased AS (
            DELETE FROM line_places WHERE ctid = ANY(ARRAY(
              SELECT ctid FROM line_places
              WHERE ordering_id = ${orderingId} AND (line, event_id) > (${from.line}, ${from.event_id})
              ORDER BY line, event_id LIMIT ${limit} FOR UPDATE SKIP LOCKED))
            RETURNING line, event_id)
          SELECT line, event_id FROM erased ORDER BY line DESC, event_id DESC LIMIT 1`,
      )
      from = last ?? from
      return last !== undefined
    })
}

export const eraseUnusedLines = (signal: AbortSignal) => roundRobin(findUnused, erasureOf, signal)
