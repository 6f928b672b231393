import type { Transaction } from '@/lib/system/database'
import { sessionIdOf } from './lesson-keys'
import { quietSince } from './rules/lesson-clock'
import type { Session, Step } from './rules/lesson-state'

export interface TakenStep extends Step {
  partnerId: string
  key: string
}

/** A lesson may take several steps in one commit, and a statement may write a row only once: the last step wins. */
function rowsOf(steps: TakenStep[], now: Date) {
  const lessons = new Map<string, object>()
  const sessions = new Map<string, object>()
  const marks: object[] = []

  for (const { partnerId, key, state, ended, named, marks: added } of steps) {
    const keepSession = (session: Session, end?: object) => {
      const id = sessionIdOf(key, session.startedAt)
      sessions.set(id, {
        id,
        lesson_key: key,
        partner_id: partnerId,
        lesson_id: state.lessonId,
        external_id: session.externalId,
        started_at: new Date(session.startedAt),
        counted_seconds: session.countedSeconds,
        had_video: session.hadVideo,
        charged_seconds: session.chargedSeconds ?? 0,
        uncovered_seconds: session.uncoveredSeconds ?? 0,
        ...end,
      })
    }
    const { session } = state
    const since = session ? new Date(quietSince(state)) : now
    lessons.set(key, { key, partner_id: partnerId, state, open: session !== null, since })
    if (ended) keepSession(ended, { ended_at: new Date(ended.occupiedUntil), closed_at: now })
    if (!session || !(added.length || named)) continue
    const first = session.marks - added.length
    if (first === 0 || named) keepSession(session)
    const session_id = sessionIdOf(key, session.startedAt)
    marks.push(...added.map((mark, index) => ({ session_id, number: first + index, mark })))
  }
  return { lessons: [...lessons.values()], sessions: [...sessions.values()], marks }
}

/** Writes the lessons' states, timers, sessions and timelines in one statement. Their partners must be locked. */
export async function storeSteps(tx: Transaction, steps: TakenStep[], now: number) {
  const { lessons, sessions, marks } = rowsOf(steps, new Date(now))
  await tx.$executeRaw`
    WITH lesson AS MATERIALIZED (
      SELECT * FROM json_to_recordset(${JSON.stringify(lessons)}::json)
        AS given (key text, partner_id text, state jsonb, open boolean, since timestamptz)
    ), remembered AS (
      INSERT INTO lessons (key, partner_id, state, resting_since)
      SELECT key, partner_id, state, CASE WHEN NOT open THEN since END FROM lesson
      ON CONFLICT (key) DO UPDATE SET state = excluded.state, resting_since = excluded.resting_since
    ), timers_set AS (
      INSERT INTO lesson_timers (lesson_key, partner_id, quiet_since)
      SELECT key, partner_id, since FROM lesson WHERE open
      ON CONFLICT (lesson_key) DO UPDATE SET quiet_since = excluded.quiet_since
    ), timers_cleared AS (
      DELETE FROM lesson_timers WHERE lesson_key = ANY(ARRAY(SELECT key FROM lesson WHERE NOT open))
    ), listed AS (
      INSERT INTO lesson_sessions
      SELECT * FROM json_populate_recordset(NULL::lesson_sessions, ${JSON.stringify(sessions)}::json)
      ON CONFLICT (id) DO UPDATE SET ended_at = excluded.ended_at, closed_at = excluded.closed_at,
        counted_seconds = excluded.counted_seconds, had_video = excluded.had_video, external_id = excluded.external_id,
        charged_seconds = excluded.charged_seconds, uncovered_seconds = excluded.uncovered_seconds
    )
    INSERT INTO lesson_marks SELECT * FROM json_populate_recordset(NULL::lesson_marks, ${JSON.stringify(marks)}::json)`
}
