import type { SessionDetail } from '@/lib/contract/lessons'
import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { presentSession, type StoredSession } from './present-session'
import { drawTimeline } from './rules/draw-timeline'
import { spell, wholeSecond, type Mark } from './rules/lesson-state'

export async function getSession(partnerId: string, id: string): Promise<SessionDetail> {
  // One statement sees one moment, so the timeline adds up to the totals even while reports arrive.
  const [row] = await db().$queryRaw<(StoredSession & { marks: Mark[] })[]>`
    SELECT session.*, (SELECT state FROM lessons WHERE key = lesson_key) AS state,
      (SELECT jsonb_agg(mark ORDER BY number) FROM lesson_marks WHERE session_id = id) AS marks
    FROM lesson_sessions session WHERE partner_id = ${partnerId} AND id = ${id}`
  if (!row) throw notFound('lesson session', id)
  const until = row.ended_at?.getTime() ?? wholeSecond(row.state.reportedAt)
  const { stillIn, ...timeline } = drawTimeline(row.marks, until)
  return {
    ...presentSession(row),
    until: spell(until),
    ended_by: row.ended_at && (stillIn ? 'silence' : 'leaving'),
    ...timeline,
  }
}
