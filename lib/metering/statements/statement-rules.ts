import { formatEventTime } from '@/lib/contract/fields'
import type { Figures, Statement } from '@/lib/contract/statements'
import { sumOfEntries, type Totals } from '../ledger/ledger-rules'
import type { Period } from './calendar'

/** Longer than any transaction that began in the month can take to commit. */
const FINAL_AFTER_MS = 5 * 60_000

export const DAY_MS = 86_400_000
export const RECENT_DAYS = 14

/** What was booked between two places in a ledger. */
export function figuresBetween(start: Totals, end: Totals): Figures {
  const grown = (name: keyof Totals) => end[name] - start[name]
  const charged = grown('total_charged_seconds')
  const uncovered = grown('total_uncovered_seconds')
  const unmetered = grown('total_unmetered_seconds')
  const [full, board] = [grown('total_full_minutes'), grown('total_board_minutes')]
  return {
    opening_seconds: sumOfEntries(start),
    top_up_seconds: grown('total_top_up_seconds'),
    adjustment_seconds: grown('total_adjustment_seconds'),
    charged_seconds: charged,
    closing_seconds: sumOfEntries(end),
    sessions: grown('total_sessions'),
    counted_seconds: charged + uncovered + unmetered,
    uncovered_seconds: uncovered,
    unmetered_seconds: unmetered,
    minutes: full + board,
    minutes_by_mode: { full, board },
  }
}

/** `now` must be from before the figures are read, or they could be called final too early. */
export const headingOf = (
  month: string,
  zone: string,
  { since, until }: Period,
  now: number,
): Omit<Statement, keyof Figures> => ({
  month,
  time_zone: zone,
  since: formatEventTime(since),
  until: formatEventTime(until),
  final: now >= until.getTime() + FINAL_AFTER_MS,
})

/** `recentSeconds` were counted in the last `RECENT_DAYS`. A partner newer than that is judged by the days it has had. */
export function forecast(left: number | null, recentSeconds: number, ledgerAgeMs: number) {
  const days = Math.min(Math.max(Math.ceil(ledgerAgeMs / DAY_MS), 1), RECENT_DAYS)
  return {
    recent_days: days,
    seconds_per_day: Math.round(recentSeconds / days),
    days_left: left === null || recentSeconds === 0 ? null : Math.floor((left * days) / recentSeconds),
  }
}
