const LONGEST_ASKED_MS = 3_600_000

export interface Failure {
  statusCode: number | null
  retryAfter: string | null
}

function readRetryAfterMs(value: string, nowMs: number) {
  if (/^\d+$/.test(value)) return Number(value) * 1000
  // Every HTTP date starts with a weekday, and is in GMT even where it does not say so.
  if (!/^[a-z]{3}/i.test(value)) return 0
  return Date.parse(value.replace(/( \d{4})$/, '$1 GMT')) - nowMs || 0
}

/** How long an answer asks us to wait: 0 if it does not say, and null if it is no request to slow down. */
export function askedWaitMs({ statusCode, retryAfter }: Failure, nowMs: number) {
  if (statusCode !== 429 && !(statusCode === 503 && retryAfter)) return null
  return Math.min(readRetryAfterMs(retryAfter?.trim() ?? '', nowMs), LONGEST_ASKED_MS)
}

/** The wait after a failure that had `step` failures before it, or null when the schedule is used up. */
export function retryWaitMs(scheduleMs: readonly number[], step: number, failure: Failure, nowMs: number) {
  const scheduled = scheduleMs[step]
  if (scheduled === undefined) return null
  return Math.max(scheduled, askedWaitMs(failure, nowMs) ?? 0)
}
