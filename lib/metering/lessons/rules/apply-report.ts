import type { Person } from '@/lib/contract/lessons'
import { endSession } from './end-session'
import { hasLapsed, type Clock } from './lesson-clock'
import { spell, wholeSecond, type LessonState, type Report, type Session, type Step } from './lesson-state'

export const ANNOUNCE_AGAIN_MS = 6 * 3_600_000

/** What a report does to a lesson, or null if it is ignored. `known` is null for a lesson's first report. */
export function applyReport(known: LessonState | null, sent: Report, clock: Clock): Step | null {
  if (known && sent.at < known.reportedAt) return null
  const report = { ...sent, people: oneTabEach(sent.people) }
  const before = known ?? unseenLesson(report, clock)
  const step: Step = hasLapsed(before, report, clock)
    ? endSession(before, clock)
    : { state: { ...before }, events: [], chargedSeconds: 0, ended: null, marks: [] }
  const { state } = step

  const wasIn = new Set(state.present)
  const came = report.people.filter(({ id }) => !wasIn.has(id))
  announce(step, came, report)
  if (state.session) continueSession(step, state.session, came, report, clock)
  else if (report.people.length >= 2) startSession(step, report)

  // A repeat does not set the lesson's clock back.
  if (report.at > before.reportedAt) state.receivedAt = clock.now
  Object.assign(state, { reportedAt: report.at, mode: report.mode, present: report.people.map(({ id }) => id) })
  return step
}

function oneTabEach(people: Person[]) {
  const seen = new Set<string>()
  return people.filter(({ id }) => !seen.has(id) && seen.add(id))
}

const unseenLesson = ({ lessonId, at, mode }: Report, { now }: Clock): LessonState => ({
  lessonId,
  reportedAt: at,
  receivedAt: now,
  mode,
  present: [],
  announced: [],
  session: null,
})

function announce({ state, events }: Step, came: Person[], report: Report) {
  const at = wholeSecond(report.at)
  const announced = new Map(state.announced.filter(([, then]) => at - then < ANNOUNCE_AGAIN_MS))
  for (const { id, role, name } of came) {
    if (announced.has(id)) continue
    announced.set(id, at)
    const data = { lesson_id: report.lessonId, external_id: report.externalId, role, name }
    events.push({ type: 'participant.joined', createdAt: at, data })
  }
  state.announced = [...announced]
}

function startSession({ state, events, marks }: Step, report: Report) {
  const { lessonId, externalId, mode, people } = report
  const at = wholeSecond(report.at)
  state.session = { externalId, startedAt: at, occupiedUntil: at, countedSeconds: 0, hadVideo: false, marks: 1 }
  marks.push({ at, mode, came: people, left: [], unreported: false })
  events.push({
    type: 'lesson.started',
    createdAt: at,
    data: { lesson_id: lessonId, external_id: externalId, started_at: spell(at), ended_at: null, minutes: 0 },
  })
}

function continueSession(step: Step, session: Session, came: Person[], report: Report, { idleMs }: Clock) {
  const { state, marks } = step
  const from = wholeSecond(state.reportedAt)
  const at = wholeSecond(report.at)

  // Only an outage lets a session outlive such a silence. Nobody saw who was in, so it is still not charged.
  const unreported = state.present.length > 0 && at - from >= idleMs
  if (unreported) marks.push({ at: from, mode: state.mode, came: [], left: [], unreported })
  else if (state.present.length >= 2) step.chargedSeconds = (at - from) / 1000

  const isIn = new Set(report.people.map(({ id }) => id))
  const left = state.present.filter((id) => !isIn.has(id))
  if (unreported || came.length || left.length || report.mode !== state.mode) {
    marks.push({ at, mode: report.mode, came, left, unreported: false })
  }

  state.session = {
    ...session,
    occupiedUntil: state.present.length || isIn.size ? at : session.occupiedUntil,
    countedSeconds: session.countedSeconds + step.chargedSeconds,
    hadVideo: session.hadVideo || (step.chargedSeconds > 0 && state.mode === 'full'),
    marks: session.marks + marks.length,
  }
}
