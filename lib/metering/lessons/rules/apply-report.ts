import type { Person } from '@/lib/contract/lessons'
import { endSession } from './end-session'
import { hasLapsed, type Clock } from './lesson-clock'
import { afterLastEnd, formatSecond, NO_PAST, stepTo, wholeSecond } from './lesson-state'
import type { LessonState, Past, Report, Session, Step } from './lesson-state'

export const ANNOUNCE_AGAIN_MS = 6 * 3_600_000

/**
 * What a report does to a lesson, or null if it is ignored. `known` is null for a new or forgotten lesson.
 * The seconds that it counts depend only on it and the report before it, whatever was ended between them.
 */
export function applyReport(known: LessonState | null, sent: Report, clock: Clock, past = NO_PAST): Step | null {
  const report = { ...sent, people: oneTabEach(sent.people) }
  const before = known ? { ...known } : unseenLesson(report, past, clock)
  if (before.publishedUntil === undefined) {
    Object.assign(before, { publishedUntil: past.publishedUntil, publishedStart: past.publishedStart })
  }
  if (isIgnored(before, report) || (!known && wholeSecond(report.at) <= (past.chargedUntil ?? -Infinity))) return null

  // What lies between the two reports is the platform's to bill, if it has published a session there.
  const isBroken = hasLapsed(before, report, clock) || isBeforePublishedEnd(before, before.reportedAt)
  const step = isBroken ? endSession({ ...before, present: [] }, clock) : stepTo(before)
  const { state } = step
  // A repeat does not set the lesson's clock back.
  if (report.at > state.reportedAt) state.receivedAt = clock.now

  const wasIn = new Set(state.present)
  const came = report.people.filter(({ id }) => !wasIn.has(id))
  announce(step, came, report)
  if (!state.session) resumeCounting(step, report, clock)
  if (state.session) continueSession(step, state.session, came, report, clock)
  // In the very second in which an ended session began, no other can. The next report then resumes from this one.
  else if (report.people.length >= 2 && wholeSecond(report.at) > lastStart(state)) {
    startSession(step, report, report.at)
  }

  if (state.session) state.session.marks += step.marks.length
  Object.assign(state, { reportedAt: report.at, mode: report.mode, present: report.people.map(({ id }) => id) })
  return step
}

/** When the latest ended session began, be it reported or published. */
const lastStart = ({ lastEnd, publishedStart }: LessonState) =>
  Math.max(lastEnd?.startedAt ?? -Infinity, publishedStart ?? -Infinity)

const isBeforePublishedEnd = ({ publishedUntil }: LessonState, at: number) => at < (publishedUntil ?? -Infinity)

function isIgnored(state: LessonState, { at, mode, people }: Report) {
  if (at < state.reportedAt || isBeforePublishedEnd(state, at)) return true
  if (state.session || at !== state.lastEnd?.reportedAt) return false
  // A retry of an ended session's last report shows nothing new.
  const wasIn = new Set(state.present)
  return mode === state.mode && people.length === wasIn.size && people.every(({ id }) => wasIn.has(id))
}

function oneTabEach(people: Person[]) {
  const seen = new Set<string>()
  return people.filter(({ id }) => !seen.has(id) && seen.add(id))
}

function unseenLesson({ lessonId, at, mode }: Report, { chargedUntil }: Past, { now, idleMs }: Clock): LessonState {
  const state = { lessonId, reportedAt: at, receivedAt: now, mode, present: [], announced: [], session: null }
  if (chargedUntil === null) return state
  const createdAt = chargedUntil + idleMs
  return { ...state, lastEnd: { startedAt: chargedUntil, externalId: null, createdAt, reportedAt: chargedUntil } }
}

function announce({ state, events }: Step, came: Person[], report: Report) {
  const at = wholeSecond(report.at)
  const announced = new Map(state.announced.filter(([, then]) => at - then < ANNOUNCE_AGAIN_MS))
  for (const { id, role, name } of came) {
    if (announced.has(id)) continue
    announced.set(id, at)
    const data = { lesson_id: report.lessonId, external_id: report.externalId, role, name }
    events.push({ type: 'participant.joined', createdAt: afterLastEnd(state, at), data })
  }
  state.announced = [...announced]
}

/** Starts a session with what `first` shows. `reportedAt` is of the report that makes it known. */
function startSession({ state, events, marks }: Step, first: Report, reportedAt: number) {
  const { lessonId, externalId, mode, people } = first
  const at = wholeSecond(first.at)
  // Partners bill by `started_at`, so no two sessions share one. Counting begins at `at` all the same.
  const startedAt = Math.max(at, lastStart(state) + 1000)
  state.session = { externalId, startedAt, occupiedUntil: at, countedSeconds: 0, hadVideo: false, marks: 0 }
  marks.push({ at, mode, came: people, left: [], unreported: false })
  const times = { started_at: formatSecond(startedAt), ended_at: null }
  events.push({
    type: 'lesson.started',
    createdAt: afterLastEnd(state, wholeSecond(reportedAt)),
    data: { lesson_id: lessonId, external_id: externalId, ...times, minutes: 0 },
  })
}

/** A late report shows that a lesson went on after the clock had ended it: a new session takes up the count. */
function resumeCounting(step: Step, report: Report, { idleMs }: Clock) {
  const { present, reportedAt, mode, lastEnd } = step.state
  const sinceLastReport = wholeSecond(report.at) - wholeSecond(reportedAt)
  if (present.length < 2 || sinceLastReport === 0 || sinceLastReport >= idleMs) return
  // The state holds no names, so whoever has left since has none here.
  const stillIn = new Map(report.people.map((person) => [person.id, person]))
  const people = present.map((id) => stillIn.get(id) ?? { id, role: '', name: '' })
  const externalId = report.externalId ?? lastEnd?.externalId ?? null
  startSession(step, { lessonId: report.lessonId, externalId, mode, people, at: reportedAt }, report.at)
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

  step.named = session.externalId === null && report.externalId !== null
  state.session = {
    ...session,
    externalId: session.externalId ?? report.externalId,
    occupiedUntil: state.present.length || isIn.size ? at : session.occupiedUntil,
    countedSeconds: session.countedSeconds + step.chargedSeconds,
    hadVideo: session.hadVideo || (step.chargedSeconds > 0 && state.mode === 'full'),
  }
}
