import type { Clock } from './lesson-clock'
import { billedMinutes, billedMode, spell, type LessonState, type Step } from './lesson-state'

/** Everyone has left, and the session, if there is one, is over for good. */
export function endSession(state: LessonState, { now, idleMs }: Clock): Step {
  const { session } = state
  const step: Step = { state: { ...state, present: [] }, events: [], chargedSeconds: 0, ended: session, marks: [] }
  if (!session) return step

  const createdAt = session.occupiedUntil + idleMs
  // The end counts as an empty report, so that a late one cannot reopen what was billed.
  Object.assign(step.state, { session: null, reportedAt: Math.max(state.reportedAt, createdAt), receivedAt: now })
  step.events.push({
    type: 'lesson.ended',
    createdAt,
    data: {
      lesson_id: state.lessonId,
      external_id: session.externalId,
      started_at: spell(session.startedAt),
      ended_at: spell(session.occupiedUntil),
      minutes: billedMinutes(session.countedSeconds),
      mode: billedMode(session.hadVideo),
    },
  })
  return step
}
