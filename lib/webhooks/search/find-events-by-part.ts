import { foldText } from '@/lib/system/fold-text'
import { partTransaction } from '@/lib/system/part-transaction'
import { createPartSizer } from '@/lib/system/part-size'
import { runtime } from '@/lib/system/runtime'
import { readNames } from './read-names'
import { findBlocksEnd } from './search-blocks'

/** A block with a match is split into lines, which costs ten times what a miss does. */
const MATCHING_BLOCKS_AT_ONCE = 8
const ENOUGH_EVENTS = 500

interface Step {
  eventIds: number[]
  /** The search goes on from this id. 0 when it has read everything. */
  restUpTo: number
}

/**
 * Returns a search for the events with `part` in their `lesson_id` or `external_id`, in any letter case.
 * Each call is one short step down from an id: through the events that no block has yet, and then through the blocks.
 */
export async function searchByPart(partnerId: string, part: string) {
  const needle = foldText(part)
  const blocksEnd = await findBlocksEnd(partnerId)
  const sized = createPartSizer(runtime().settings.databaseUrl ? 100 : 4)

  async function stepThroughEvents(upTo: number): Promise<Step> {
    const { eventsOf, restUpTo } = await readNames(partnerId, blocksEnd, upTo)
    return { eventIds: [...eventsOf].flatMap(([name, ids]) => (name.includes(needle) ? ids : [])), restUpTo }
  }

  async function stepThroughBlocks(upTo: number): Promise<Step> {
    const blocks = await partTransaction((tx) =>
      sized(
        (size) => tx.$queryRaw<{ after: bigint; ids: string | null; ends_part: boolean }[]>`
          SELECT after_event_id AS after, ends_part, CASE WHEN matches THEN (
            SELECT string_agg(ids, ',') FROM unnest(string_to_array(names, chr(10)), string_to_array(event_ids, chr(10))) line (name, ids)
            WHERE strpos(name, ${needle}) > 0) END AS ids
          FROM (
            SELECT *, strpos(names, ${needle}) > 0 AS matches,
              row_number() OVER (ORDER BY after_event_id DESC) = ${size} AS ends_part
            FROM search_blocks WHERE partner_id = ${partnerId} AND after_event_id < ${upTo}::bigint
            ORDER BY after_event_id DESC LIMIT ${size}) block
          WHERE matches OR ends_part
          ORDER BY after_event_id DESC LIMIT ${MATCHING_BLOCKS_AT_ONCE}`,
      ),
    )
    const eventIds: number[] = []
    for (const { after, ids, ends_part } of blocks) {
      eventIds.push(...(JSON.parse(`[${ids ?? ''}]`) as number[]).filter((id) => id <= upTo))
      if (ends_part || eventIds.length >= ENOUGH_EVENTS) return { eventIds, restUpTo: Number(after) }
    }
    return { eventIds, restUpTo: blocks.length < MATCHING_BLOCKS_AT_ONCE ? 0 : Number(blocks.at(-1)!.after) }
  }

  return (upTo: number) => (upTo > blocksEnd ? stepThroughEvents(upTo) : stepThroughBlocks(upTo))
}
