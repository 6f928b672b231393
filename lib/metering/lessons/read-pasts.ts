import type { SqlTransaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import type { Past } from './rules/lesson-state'

export interface LessonNames {
  partnerId: string
  lessonId: string
  key: string
}

/** What the ledger and the kept events say of these lessons, by key. Their partners must be locked. */
export async function readPasts(tx: SqlTransaction, lessons: LessonNames[]) {
  if (!lessons.length) return new Map<string, Past>()
  const asked = [...new Map(lessons.map((lesson) => [lesson.key, lesson])).values()].map(
    ({ partnerId, lessonId, key }) => ({
      key,
      partner: partnerId,
      lesson: lessonId,
      in_ledger: searchKey(lessonId),
      in_events: searchKey(lessonId.trim()),
    }),
  )
  // OFFSET 0 keeps the events a look-up by lesson. By type, it would read all of the partner's ends.
  const rows = await tx.$queryRaw<{ key: string; charged: Date | null; since: string | null; until: string | null }[]>`
    SELECT key, since, until,
      greatest((SELECT max(ended_at) FROM ledger_entries WHERE partner_id = partner AND lesson_key = in_ledger),
        (SELECT max(ended_at) FROM sessions_before_ledger WHERE lesson_key = key)) AS charged
    FROM json_to_recordset(${JSON.stringify(asked)}::json)
      asked (key text, partner text, lesson text, in_ledger text, in_events text),
    LATERAL (
      SELECT max(body::json #>> '{data,started_at}' COLLATE "C") AS since,
        max(body::json #>> '{data,ended_at}' COLLATE "C") AS until
      FROM (SELECT type, sample, body FROM events WHERE lesson_key = in_events AND partner_id = partner OFFSET 0) event
      WHERE type = 'lesson.ended' AND NOT sample AND body::json #>> '{data,lesson_id}' = lesson) published`
  return new Map<string, Past>(
    rows.map(({ key, charged, since, until }) => [
      key,
      {
        chargedUntil: charged?.getTime() ?? null,
        publishedUntil: until ? Date.parse(until) : null,
        publishedStart: since ? Date.parse(since) : undefined,
      },
    ]),
  )
}
