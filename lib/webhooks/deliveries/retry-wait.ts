const LONGEST_ASKED_MS = 3_600_000

interface Failure {
  statusCode: number | null
  retryAfter: string | null
}

function askedWaitMs({ statusCode, retryAfter }: Failure, nowMs: number) {
  if (!retryAfter || (statusCode !== 429 && statusCode !== 503)) return 0
  const value = retryAfter.trim()
  if (/^\d+$/.test(value)) return Number(value) * 1000
  // Every HTTP date starts with a weekday, and is in GMT even where it does not say so.
  if (!/^[a-z]{3}/i.test(value)) return 0
  return Date.parse(value.replace(/( \d{4})$/, '$1 GMT')) - nowMs || 0
}

/** The wait after a failure that had `step` failures before it, or null when the schedule is used up. */
export function retryWaitMs(scheduleMs: readonly number[], step: number, failure: Failure, nowMs: number) {
  const scheduled = scheduleMs[step]
  if (scheduled === undefined) return null
  return Math.max(scheduled, Math.min(askedWaitMs(failure, nowMs), LONGEST_ASKED_MS))
}
