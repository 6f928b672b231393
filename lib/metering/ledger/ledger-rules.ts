import type { EventContent } from '@/lib/contract/events'
import type { Balance } from '@/lib/contract/lessons'
import type { Actor } from '@/lib/partners/record-audit'
import { afterCharge, describeBalance, type SecondsLeft } from '../balance/balance-rules'

/** A partner's balance. Its entries' `seconds` always add up to the sum of these two. */
export interface Account {
  left: SecondsLeft
  /** What sessions that have no entry yet have taken from `left`. */
  openSessionSeconds: number
}

export const UNMETERED: Account = { left: null, openSessionSeconds: 0 }

export const describeAccount = ({ left, openSessionSeconds }: Account): Balance => ({
  ...describeBalance(left),
  open_session_seconds: openSessionSeconds,
})

/** How counted seconds were paid for. The rest of them were counted while the partner was unmetered. */
export interface Charge {
  chargedSeconds: number
  /** Used at a balance of 0. */
  uncoveredSeconds: number
}

interface Manual {
  seconds: number
  actor: Actor
  reason?: string | null
  /** The idempotency key, as given. */
  reference?: string | null
}

/** The session that an adjustment is for. */
export interface SessionNames {
  sessionId: string
  lessonId: string
  externalId: string | null
}

/** For `opening` and `set`, `seconds` is the new balance. For the others it is added. */
export type ManualChange =
  (Manual & { kind: 'opening' | 'set' | 'top_up' }) | (Manual & { kind: 'adjustment'; session?: SessionNames })

/** A session's end. Its charge has left the balance already, report by report. */
export interface LessonChange extends Charge {
  kind: 'lesson'
  sessionId: string
  countedSeconds: number
  /** The `data` of its `lesson.ended`. */
  data: Extract<EventContent, { type: 'lesson.ended' }>['data']
}

export type Change = ManualChange | LessonChange

/** What an open session's counted seconds do to an account. */
export function chargeUse({ left, openSessionSeconds }: Account, seconds: number): Charge & { account: Account } {
  const after = afterCharge(left, seconds)
  const chargedSeconds = (left ?? 0) - (after ?? 0)
  return {
    account: { left: after, openSessionSeconds: openSessionSeconds + chargedSeconds },
    chargedSeconds,
    uncoveredSeconds: left === null ? 0 : seconds - chargedSeconds,
  }
}

/** The account after a change, and the `seconds` of the change's entry. */
export function applyChange({ left, openSessionSeconds }: Account, change: Change) {
  if (change.kind === 'lesson') {
    const account = { left, openSessionSeconds: openSessionSeconds - change.chargedSeconds }
    return { account, seconds: 0 - change.chargedSeconds }
  }
  const replaces = change.kind === 'opening' || change.kind === 'set'
  const seconds = replaces ? change.seconds - (left ?? 0) : change.seconds
  return { account: { left: (left ?? 0) + seconds, openSessionSeconds }, seconds }
}

export const unmeteredSecondsOf = (session: Charge & { countedSeconds: number }) =>
  session.countedSeconds - session.chargedSeconds - session.uncoveredSeconds

/** The sums over a partner's entries up to some one, by their columns' names. */
export const NO_TOTALS = {
  total_top_up_seconds: 0,
  total_adjustment_seconds: 0,
  total_charged_seconds: 0,
  total_uncovered_seconds: 0,
  total_unmetered_seconds: 0,
  total_sessions: 0,
  total_full_minutes: 0,
  total_board_minutes: 0,
}

export type Totals = typeof NO_TOTALS

/** The totals with one more entry, which changes the balance by `seconds`. */
export function addToTotals(before: Totals, change: Change, seconds: number): Totals {
  const lesson = change.kind === 'lesson' ? change : null
  const minutesIn = (mode: string) => (lesson?.data.mode === mode ? lesson.data.minutes : 0)
  const isTopUp = change.kind === 'top_up'
  return {
    total_top_up_seconds: before.total_top_up_seconds + (isTopUp ? seconds : 0),
    total_adjustment_seconds: before.total_adjustment_seconds + (isTopUp || lesson ? 0 : seconds),
    total_charged_seconds: before.total_charged_seconds + (lesson?.chargedSeconds ?? 0),
    total_uncovered_seconds: before.total_uncovered_seconds + (lesson?.uncoveredSeconds ?? 0),
    total_unmetered_seconds: before.total_unmetered_seconds + (lesson ? unmeteredSecondsOf(lesson) : 0),
    total_sessions: before.total_sessions + (lesson ? 1 : 0),
    total_full_minutes: before.total_full_minutes + minutesIn('full'),
    total_board_minutes: before.total_board_minutes + minutesIn('board'),
  }
}

/** The sum of the entries' `seconds`. */
export const sumOfEntries = (totals: Totals) =>
  totals.total_top_up_seconds + totals.total_adjustment_seconds - totals.total_charged_seconds
