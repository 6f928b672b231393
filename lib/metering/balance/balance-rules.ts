import type { EventContent } from '@/lib/contract/events'
import { LOW_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'

/** Seconds left, or null for a partner who is unmetered. */
export type SecondsLeft = number | null

export const inBothUnits = (seconds: number) => ({
  balance_seconds: seconds,
  balance_minutes: Math.floor(seconds / 60),
})

export const describeBalance = (left: SecondsLeft) =>
  left === null ? { balance_seconds: null, balance_minutes: null } : inBothUnits(left)

export const afterCharge = (left: SecondsLeft, seconds: number): SecondsLeft =>
  left === null ? null : Math.max(0, left - seconds)

/** The events of one step of the balance, in the order in which they are made. */
export function balanceEvents(before: SecondsLeft, after: SecondsLeft): EventContent[] {
  if (after === null) return []
  const data = inBothUnits(after)
  const events: EventContent[] = []
  const wasAmple = before === null || before >= LOW_BALANCE_SECONDS
  if (wasAmple && after < LOW_BALANCE_SECONDS) events.push({ type: 'balance.low', data })
  if (before !== 0 && after === 0) events.push({ type: 'balance.exhausted', data })
  return events
}
