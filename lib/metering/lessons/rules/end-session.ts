import type { Clock } from './lesson-clock'
import { afterLastEnd, billedMinutes, billedMode, formatSecond, type LessonState, type Step } from './lesson-state'

/** The session, if there is one, is over for good. The newest report stays, so that a late one counts from it. */
export function endSession(state: LessonState, { idleMs }: Clock): Step {
  const { session, reportedAt } = state
  const step: Step = { state: { ...state, session: null }, events: [], chargedSeconds: 0, ended: session, marks: [] }
  if (!session) return step

  const createdAt = afterLastEnd(state, session.occupiedUntil + idleMs)
  step.state.lastEnd = { startedAt: session.startedAt, externalId: session.externalId, createdAt, reportedAt }
  step.events.push({
    type: 'lesson.ended',
    createdAt,
    data: {
      lesson_id: state.lessonId,
      external_id: session.externalId,
      started_at: formatSecond(session.startedAt),
      ended_at: formatSecond(session.occupiedUntil),
      minutes: billedMinutes(session.countedSeconds),
      mode: billedMode(session.hadVideo),
    },
  })
  return step
}
