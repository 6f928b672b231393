import type { SqlTransaction } from '@/lib/system/database'
import { archiveAnnouncements, trimAnnouncements } from './announcements'
import { sessionIdOf } from './lesson-keys'
import { quietSince } from './rules/lesson-clock'
import type { LessonState, Session, Step } from './rules/lesson-state'

export interface TakenStep extends Step {
  partnerId: string
  key: string
  /** The lesson's timer may stay as it is. */
  keepsTimer?: boolean
}

/** Most steps only move an open session's times and totals on. */
const isHeartbeat = ({ state, ended, marks, named }: Step) => state.session && !ended && !marks.length && !named

function groupByLesson(steps: TakenStep[]) {
  const lessons = new Map<string, TakenStep[]>()
  for (const step of steps) {
    if (!lessons.get(step.key)?.push(step)) lessons.set(step.key, [step])
  }
  return [...lessons.values()]
}

/** A statement may write a row only once, so of a lesson's steps the last wins. */
function rowsOf(stepsOfLessons: TakenStep[][], now: Date) {
  const lessons = stepsOfLessons.map((steps) => {
    const { key, partnerId, state } = steps.at(-1)!
    const open = state.session !== null
    return { key, partner_id: partnerId, state, open, since: open ? new Date(quietSince(state)) : now }
  })
  const sessions = new Map<string, object>()
  const marks: object[] = []

  for (const { partnerId, key, state, ended, named, marks: added } of stepsOfLessons.flat()) {
    const keepSession = (id: string, session: Session, end?: object) =>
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
    const { session } = state
    if (ended) {
      keepSession(sessionIdOf(key, ended.startedAt), ended, { ended_at: new Date(ended.occupiedUntil), closed_at: now })
    }
    if (!session || !(added.length || named)) continue
    const session_id = sessionIdOf(key, session.startedAt)
    const first = session.marks - added.length
    if (first === 0 || named) keepSession(session_id, session)
    marks.push(...added.map((mark, index) => ({ session_id, number: first + index, mark })))
  }
  return { lessons, sessions: [...sessions.values()], marks }
}

async function storeChanges(tx: SqlTransaction, stepsOfLessons: TakenStep[][], now: number) {
  const { lessons, sessions, marks } = rowsOf(stepsOfLessons, new Date(now))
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

/** An object with so many names is slow to build, so only its text is. Keys are hex. */
const jsonByKey = (steps: TakenStep[], valueOf: (state: LessonState) => unknown) =>
  `{${steps.map(({ key, state }) => `"${key}":${JSON.stringify(valueOf(state))}`).join()}}`

/** Each row finds its value by key in one JSON object. A join could be planned badly, and an upsert costs more. */
async function storeHeartbeats(tx: SqlTransaction, stepsOfLessons: TakenStep[][]) {
  const last = (steps: TakenStep[]) => steps.at(-1)!
  const timersToMove = stepsOfLessons.filter((steps) => !steps.every(({ keepsTimer }) => keepsTimer))
  await tx.$executeRaw`
    WITH given AS MATERIALIZED (
      SELECT ${jsonByKey(stepsOfLessons.map(last), (state) => state)}::jsonb AS states,
        ${jsonByKey(timersToMove.map(last), quietSince)}::jsonb AS timers
    ), timers_set AS (
      UPDATE lesson_timers SET quiet_since = to_timestamp(((SELECT timers FROM given) -> lesson_key)::float8 / 1000)
      WHERE lesson_key = ANY(ARRAY(SELECT jsonb_object_keys(timers) FROM given))
    )
    UPDATE lessons SET state = (SELECT states FROM given) -> key
    WHERE key = ANY(ARRAY(SELECT jsonb_object_keys(states) FROM given))`
}

/** Writes the lessons' states, timers, sessions and timelines. Their partners must be locked. */
export async function storeSteps(tx: SqlTransaction, steps: TakenStep[], now: number) {
  const lessons = groupByLesson(steps)
  const trims = lessons.flatMap((own) => trimAnnouncements(own[0]!.key, own.at(-1)!.state))
  const heartbeats = lessons.filter((own) => own.every(isHeartbeat))
  const changes = lessons.filter((own) => !own.every(isHeartbeat))
  await Promise.all([
    heartbeats.length && storeHeartbeats(tx, heartbeats),
    changes.length && storeChanges(tx, changes, now),
  ])
  if (trims.length) await archiveAnnouncements(tx, trims)
}
