import { wholeSecond, type LessonState } from './lesson-state'

/** A time in which no report could reach us: no instance was up, or the way to us was down. */
export interface Outage {
  from: number
  to: number
}

/** What the rules know of the world. */
export interface Clock {
  now: number
  /** `LESSON_IDLE`, a whole number of seconds. */
  idleMs: number
  /** Oldest first, not overlapping. */
  outages: Outage[]
}

const LONG_OUTAGE_MS = 120_000

/** How much of the time from the newest report to `at` was an outage that may have swallowed reports. */
function excusedMs({ reportedAt, receivedAt }: LessonState, at: number, { idleMs, outages }: Clock) {
  let excused = 0
  for (const { from, to } of outages) {
    const wasWaiting = receivedAt <= to
    // A platform may retry one report until we are back, and then skip to the present.
    const wasHeldUp = reportedAt >= from && receivedAt < to + idleMs && at >= to
    // Otherwise both reports came after the outage, which lost nothing between them: a replay gives the same events.
    if (wasWaiting || wasHeldUp) excused += Math.max(0, Math.min(at, to) - Math.max(reportedAt, from))
  }
  return excused
}

/** Whether a report at `at` finds that nobody has been known to be in the lesson for the idle time. */
export function hasLapsed(state: LessonState, report: { at: number; people: unknown[] }, clock: Clock) {
  const since = state.session?.occupiedUntil ?? wholeSecond(state.reportedAt)
  const stayedEmpty = !state.present.length && !report.people.length
  const excused = stayedEmpty ? 0 : excusedMs(state, report.at, clock)
  return wholeSecond(report.at) - since - excused >= clock.idleMs
}

/** When, by our clock, a lesson's idle time began. Its own clock may be days behind ours. */
export const quietSince = ({ receivedAt, reportedAt, session }: LessonState) =>
  session ? receivedAt - (reportedAt - session.occupiedUntil) : receivedAt

/** A platform reports once a minute. This allows for a late one. */
const NEXT_REPORT_MS = 120_000

/**
 * Whether a lesson's timer may stay as it is after a report. A timer is never later than `quietSince`, and one that is
 * early only makes the ending job look and set it right. So it is moved just often enough that this is rare.
 */
export function keepsTimer(before: LessonState, after: LessonState, { idleMs }: Clock) {
  const periodMs = idleMs - NEXT_REPORT_MS
  const periodOf = ({ reportedAt }: LessonState) => Math.floor(reportedAt / periodMs)
  return periodMs > 0 && periodOf(before) === periodOf(after) && quietSince(after) >= quietSince(before)
}

/** A session that has been quiet since this moment or before is over. Null while nothing may be ended. */
export function endingCutoff({ now, idleMs, outages }: Clock): number | null {
  let cutoff = now - idleMs
  for (const { from, to } of outages.toReversed()) {
    const length = to - from
    // An end is final, so the platform first gets time to send what it could not. Its retries back off as we stay away.
    const graceMs = length > LONG_OUTAGE_MS ? idleMs : Math.min(length, idleMs)
    if (now < to + graceMs) return null
    if (to > cutoff) cutoff -= length
  }
  return cutoff
}

/** Sorts outages, and makes one of those that overlap. */
export function mergeOutages(outages: Outage[]) {
  const merged: Outage[] = []
  for (const { from, to } of outages.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1)
    if (last && from < last.to) last.to = Math.max(last.to, to)
    else merged.push({ from, to })
  }
  return merged
}
