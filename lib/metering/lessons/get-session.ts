import type { Person, SessionDetail } from '@/lib/contract/lessons'
import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { presentSession, type StoredSession } from './present-session'
import { drawTimeline } from './rules/draw-timeline'
import { formatSecond, wholeSecond, type Mark } from './rules/lesson-state'

/** Whoever left just as a late report resumed the count is named only in the session before. */
async function withNames(people: SessionDetail['people'], sessionId: string) {
  const unnamed = people.flatMap(({ id, role, name }) => (role || name ? [] : id))
  if (!unnamed.length) return people
  const rows = await db().$queryRaw<{ person: Person }[]>`
    SELECT person FROM lesson_marks, jsonb_array_elements(mark -> 'came') person
    WHERE person ->> 'id' = ANY(${unnamed}::text[]) AND session_id = (
      SELECT earlier.id FROM lesson_sessions own JOIN lesson_sessions earlier USING (lesson_key)
      WHERE own.id = ${sessionId} AND earlier.started_at < own.started_at ORDER BY earlier.started_at DESC LIMIT 1)
    ORDER BY number`
  const named = new Map(rows.map(({ person }) => [person.id, person]))
  return people.map((person) => ({ ...person, ...named.get(person.id) }))
}

export async function getSession(partnerId: string, id: string): Promise<SessionDetail> {
  // One statement sees one moment, so the timeline adds up to the totals even while reports arrive.
  const [row] = await db().$queryRaw<(StoredSession & { marks: Mark[] })[]>`
    SELECT session.*, (SELECT state FROM lessons WHERE key = lesson_key) AS state,
      (SELECT jsonb_agg(mark ORDER BY number) FROM lesson_marks WHERE session_id = id) AS marks
    FROM lesson_sessions session WHERE partner_id = ${partnerId} AND id = ${id}`
  if (!row) throw notFound('lesson session', id)
  const until = row.ended_at?.getTime() ?? wholeSecond(row.state.reportedAt)
  const { stillIn, people, stretches } = drawTimeline(row.marks, until)
  return {
    ...presentSession(row),
    until: formatSecond(until),
    ended_by: row.ended_at && (stillIn ? 'silence' : 'leaving'),
    people: await withNames(people, id),
    stretches,
  }
}
