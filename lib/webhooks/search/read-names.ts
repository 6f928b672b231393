import { lessonNamesOf, type AnyEvent } from '@/lib/contract/events'
import { foldText } from '@/lib/system/fold-text'
import { partTransaction } from '@/lib/system/part-transaction'
import { LONGEST_PLAIN_KEY } from '@/lib/system/tokens'

export const EVENTS_IN_BLOCK = 1000

/** The body is read only where a key is a hash. */
type Row = [id: number, lessonKey: string | null, externalKey: string | null, body: string | null]

function namesIn([, lessonKey, externalKey, body]: Row) {
  const names = body ? Object.values(lessonNamesOf((JSON.parse(body) as AnyEvent).data)) : [lessonKey, externalKey]
  return names.filter((name) => name !== null)
}

/**
 * The events of each folded `lesson_id` and `external_id`, among the newest block's worth of events in a range of ids.
 * `restUpTo` is where the part of the range that was not read ends.
 */
export async function readNames(partnerId: string, after: number, upTo: number) {
  // As one value, since the driver takes longer over a thousand rows than the database does.
  const [{ json }] = await partTransaction(
    (tx) => tx.$queryRaw<[{ json: string | null }]>`
      SELECT json_agg(json_build_array(id, lesson_key, external_key,
        CASE WHEN ${LONGEST_PLAIN_KEY} < greatest(length(lesson_key), length(external_key)) THEN body END))::text AS json
      FROM (
        SELECT * FROM events WHERE partner_id = ${partnerId} AND id > ${after}::bigint AND id <= ${upTo}::bigint
        ORDER BY id DESC LIMIT ${EVENTS_IN_BLOCK}) event`,
  )
  const rows = JSON.parse(json ?? '[]') as Row[]
  const eventsOf = new Map<string, number[]>()
  for (const row of rows) {
    for (const name of namesIn(row).map(foldText)) {
      if (!eventsOf.get(name)?.push(row[0])) eventsOf.set(name, [row[0]])
    }
  }
  return { eventsOf, restUpTo: rows.length < EVENTS_IN_BLOCK ? after : Math.min(...rows.map(([id]) => id)) - 1 }
}
