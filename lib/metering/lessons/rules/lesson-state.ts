import type { EventContent } from '@/lib/contract/events'
import { formatEventTime } from '@/lib/contract/fields'
import type { LessonMode, Person } from '@/lib/contract/lessons'

// Every time in the rules is Unix milliseconds. Reports are ordered by them, but time is counted between whole seconds.

export type Report = {
  lessonId: string
  externalId: string | null
  mode: LessonMode
  people: Person[]
  at: number
}

export type Session = {
  externalId: string | null
  startedAt: number
  /** When someone was last known to be in. It becomes `ended_at`. */
  occupiedUntil: number
  countedSeconds: number
  /** The parts of `countedSeconds` that came off the balance, and that found it at 0. Absent until the first charge. */
  chargedSeconds?: number
  uncoveredSeconds?: number
  hadVideo: boolean
  /** How many marks its timeline has. */
  marks: number
}

/** A lesson's latest `lesson.ended`, which is never taken back. */
export type End = {
  startedAt: number
  externalId: string | null
  createdAt: number
  /** The lesson's newest report when it was made. */
  reportedAt: number
}

/** What outlasts a lesson's state, so that no second is charged twice. */
export interface Past {
  /** The latest `ended_at` of a session that was charged. */
  chargedUntil: number | null
  /** The latest `ended_at` of a kept `lesson.ended`, which the platform may have published itself. */
  publishedUntil: number | null
  /** The latest `started_at` of those, if there is one. */
  publishedStart?: number
}

export const NO_PAST: Past = { chargedUntil: null, publishedUntil: null }

/** All that the rules remember of one lesson. It holds no names. */
export type LessonState = {
  lessonId: string
  /** The newest report's `at`. */
  reportedAt: number
  /** What our clock showed when the lesson's clock showed `reportedAt`. */
  receivedAt: number
  mode: LessonMode
  /** Who was in that report. An end by the clock leaves it, since the next report may only be late. */
  present: string[]
  /** The people whose `participant.joined` is under 6 hours old, each with its time. Some who have left may be missing. */
  announced: [personId: string, at: number][]
  /** When, by the lesson's clock, some of those were last moved to a table of their own. */
  archivedAt?: number
  session: Session | null
  lastEnd?: End
  /** Copies from its `Past`. The first is absent when both must be looked up. */
  publishedUntil?: number | null
  publishedStart?: number
}

/** A change in a session's timeline. What it says holds until the next mark. */
export type Mark = {
  at: number
  mode: LessonMode
  came: Person[]
  left: string[]
  /** No report came for too long after it, so the stretch was not charged. */
  unreported: boolean
}

export type TimedEvent = EventContent & { createdAt: number }

/** What one report, or one end, does. */
export interface Step {
  state: LessonState
  events: TimedEvent[]
  chargedSeconds: number
  ended: Session | null
  /** They belong to `state.session`, and are the last of its marks. */
  marks: Mark[]
  /** Whether `state.session` got its `external_id` in this step, and not at its start. */
  named?: boolean
}

/** The step that does nothing. */
export const stepTo = (state: LessonState): Step => ({ state, events: [], chargedSeconds: 0, ended: null, marks: [] })

export const wholeSecond = (time: number) => Math.floor(time / 1000) * 1000

/** Receivers order events by their dates, so none is dated before an end that was made before it. */
export const afterLastEnd = ({ lastEnd }: LessonState, time: number) => Math.max(time, lastEnd?.createdAt ?? time)

export const formatSecond = (time: number) => formatEventTime(new Date(time))

export const secondsOf = ({ countedSeconds, chargedSeconds = 0, uncoveredSeconds = 0 }: Session) => ({
  countedSeconds,
  chargedSeconds,
  uncoveredSeconds,
})

export const billedMinutes = (countedSeconds: number) => Math.ceil(countedSeconds / 60)

export const billedMode = (hadVideo: boolean): LessonMode => (hadVideo ? 'full' : 'board')
