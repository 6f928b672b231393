import type { SqlTransaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import { ANNOUNCE_AGAIN_MS } from './rules/apply-report'
import { wholeSecond, type LessonState, type Report } from './rules/lesson-state'

// A lesson's state is read and written with every report, so it must not grow with the people who pass through.
// It keeps the announcements of those who are in, and of a few who have left. The rest go to a table.

const MOST_ABSENT = 10

/** Those in the report who may have an announcement in the table and none in the state. */
function strangersIn({ people, at }: Report, state?: LessonState) {
  if (state?.archivedAt === undefined || wholeSecond(at) - state.archivedAt >= ANNOUNCE_AGAIN_MS) return []
  const known = new Set([...state.present, ...state.announced.map(([id]) => id)])
  return people.filter(({ id }) => !known.has(id))
}

/** Brings back into the states the announcements that these reports need. The partners must be locked. */
export async function restoreAnnouncements(
  tx: SqlTransaction,
  states: Map<string, LessonState>,
  reports: { key: string; report: Report }[],
) {
  const strangers = reports.flatMap(({ key, report }) =>
    strangersIn(report, states.get(key)).map(({ id }) => ({ key, id })),
  )
  if (!strangers.length) return
  const asked = strangers.map(({ key, id }, place) => ({ place, lesson: key, person: searchKey(id) }))
  const rows = await tx.$queryRaw<{ place: number; at: Date }[]>`
    SELECT min(place) AS place, at
    FROM json_to_recordset(${JSON.stringify(asked)}::json) asked (place int, lesson text, person text),
    LATERAL (SELECT at FROM lesson_announcements WHERE lesson_key = lesson AND person_key = person LIMIT 1) announcement
    GROUP BY lesson, person, at`
  for (const { place, at } of rows) {
    const { key, id } = strangers[place]!
    states.get(key)!.announced.push([id, at.getTime()])
  }
}

/** What to change in the table for one lesson. */
interface Trim {
  key: string
  /** Its rows up to this time are of no more use. */
  expired: number
  rows: { lesson_key: string; person_key: string; at: Date }[]
}

/** Takes the absent out of a state that has too many, or gives up its expired rows. Do it after the commit's last step. */
export function trimAnnouncements(key: string, state: LessonState): Trim | [] {
  const { announced, present, archivedAt = Infinity } = state
  const at = wholeSecond(state.reportedAt)
  const expired = at - ANNOUNCE_AGAIN_MS
  if (announced.length <= present.length + MOST_ABSENT) {
    if (archivedAt > expired) return []
    state.archivedAt = undefined
    return { key, expired, rows: [] }
  }
  const isIn = new Set(present)
  state.announced = announced.filter(([id]) => isIn.has(id))
  state.archivedAt = at
  const rows = announced
    .filter(([id]) => !isIn.has(id))
    .map(([id, then]) => ({ lesson_key: key, person_key: searchKey(id), at: new Date(then) }))
  return { key, expired, rows }
}

/** Writes those rows, and erases the expired ones. The lessons must be stored. */
export async function archiveAnnouncements(tx: SqlTransaction, trims: Trim[]) {
  const lessons = Object.fromEntries(trims.map(({ key, expired }) => [key, new Date(expired)]))
  const rows = trims.flatMap((trim) => trim.rows)
  await tx.$executeRaw`
    DELETE FROM lesson_announcements WHERE ctid = ANY(ARRAY(
      SELECT row FROM json_each_text(${JSON.stringify(lessons)}::json) lesson, LATERAL (
        SELECT ctid AS row FROM lesson_announcements WHERE lesson_key = key AND at <= value::timestamptz ORDER BY at) expired))`
  await tx.$executeRaw`
    INSERT INTO lesson_announcements
    SELECT * FROM json_populate_recordset(NULL::lesson_announcements, ${JSON.stringify(rows)}::json)
    ON CONFLICT (lesson_key, person_key) DO UPDATE SET at = excluded.at`
}
