import { db } from '@/lib/system/database'
import { partTransaction } from '@/lib/system/part-transaction'
import { EVENTS_IN_BLOCK, readNames } from './read-names'

/** The id up to which the partner's events are in blocks. */
export async function findBlocksEnd(partnerId: string) {
  const last = await db().searchBlock.findFirst({
    where: { partnerId },
    orderBy: { afterEventId: 'desc' },
    select: { lastEventId: true },
  })
  return Number(last?.lastEventId ?? 0)
}

/** Adds the partner's next block, if it has enough events for one. No event can later come between them. */
export async function addBlock(partnerId: string) {
  const after = await findBlocksEnd(partnerId)
  const [last] = await partTransaction(
    (tx) => tx.$queryRaw<{ id: bigint }[]>`
      SELECT id FROM events WHERE partner_id = ${partnerId} AND id > ${after}::bigint
      ORDER BY id OFFSET ${EVENTS_IN_BLOCK - 1} LIMIT 1`,
  )
  if (!last) return false
  const { eventsOf } = await readNames(partnerId, after, Number(last.id))
  const added = await db().$executeRaw`
    INSERT INTO search_blocks (partner_id, after_event_id, last_event_id, names, event_ids)
    SELECT id, ${after}::bigint, ${last.id}::bigint, ${[...eventsOf.keys()].join('\n')}, ${[...eventsOf.values()].join('\n')}
    FROM partners WHERE id = ${partnerId} AND erased_at IS NULL
    ON CONFLICT DO NOTHING`
  return added > 0
}

const BLOCKS_AT_ONCE = 100

/** Returns the `part` that erases the blocks whose events retention has all taken. */
export function erasureOfSpentBlocks() {
  let from = { partner_id: '', after_event_id: 0n }
  return () =>
    partTransaction(async (tx) => {
      const seen = await tx.$queryRaw<(typeof from)[]>`
        WITH seen AS (
          SELECT ctid AS place, partner_id, after_event_id, (
            SELECT id FROM events WHERE partner_id = block.partner_id AND id > after_event_id AND id <= last_event_id
            ORDER BY id DESC LIMIT 1) AS kept
          FROM search_blocks block
          WHERE (partner_id, after_event_id) > (${from.partner_id}, ${from.after_event_id}::bigint)
          ORDER BY partner_id, after_event_id LIMIT ${BLOCKS_AT_ONCE}
        ), erased AS (DELETE FROM search_blocks WHERE ctid = ANY(ARRAY(SELECT place FROM seen WHERE kept IS NULL)))
        SELECT partner_id, after_event_id FROM seen`
      from = seen.at(-1) ?? from
      return seen.length === BLOCKS_AT_ONCE
    })
}
