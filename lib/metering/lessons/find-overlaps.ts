import type { EventData } from '@/lib/contract/events'
import type { SqlTransaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import type { Draft } from '@/lib/webhooks/events/draft'
import { lessonKeyOf } from './lesson-keys'

/**
 * The published `lesson.ended` among these that would bill a reported session's time again, or share its `started_at`.
 * It also has their lessons look up published ends anew at their next report. The partners must be locked.
 */
export async function findOverlaps(tx: SqlTransaction, drafts: Draft[]) {
  const asked = drafts.flatMap((draft, place) => {
    if (draft.type !== 'lesson.ended') return []
    const { lesson_id, started_at: since, ended_at: until } = draft.data as EventData<'lesson.ended'>
    const names = { partner: draft.partnerId, key: lessonKeyOf(draft.partnerId, lesson_id) }
    return { place, ...names, in_ledger: searchKey(lesson_id), since, until }
  })
  if (!asked.length) return []
  const rows = await tx.$queryRaw<{ place: number }[]>`
    WITH asked AS MATERIALIZED (
      SELECT * FROM json_to_recordset(${JSON.stringify(asked)}::json)
        given (place int, partner text, key text, in_ledger text, since timestamptz, until timestamptz)
    ), stale AS (
      UPDATE lessons SET state = state - 'publishedUntil' WHERE key = ANY(ARRAY(SELECT key FROM asked))
    )
    SELECT place FROM asked, LATERAL (
      SELECT FROM (
        SELECT started_at, ended_at FROM ledger_entries WHERE partner_id = partner AND lesson_key = in_ledger
        UNION ALL SELECT started_at, ended_at FROM sessions_before_ledger WHERE lesson_key = asked.key
        UNION ALL SELECT to_timestamp((state #>> '{session,startedAt}')::float8 / 1000),
          to_timestamp((state #>> '{session,occupiedUntil}')::float8 / 1000) FROM lessons WHERE key = asked.key
      ) session WHERE started_at = since OR (started_at < until AND since < ended_at) LIMIT 1) overlap`
  return rows.map(({ place }) => drafts[place]!)
}
