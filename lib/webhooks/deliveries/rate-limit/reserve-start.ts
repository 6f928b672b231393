/**
 * `max_per_second` spaces real starts, not planned ones. So a claim takes one delivery a little ahead of its time, and
 * stores the latest moment at which it may start, which keeps every instance waiting. Its worker then reports the real one.
 */

/** A delivery is claimed this long before it may start, so that the commit's own time does not lower the rate. */
const CLAIM_AHEAD_MS = 100
/** A start that is later than this is given up. It is also how long a killed instance keeps the others waiting. */
const START_WINDOW_MS = 3000

/** As the endpoint's row has it. `lastStartAt` is in Unix milliseconds by the database's clock. */
export interface RateLimit {
  perSecond: number
  lastStartAt: number | null
  /** Of the claim that made the last start, or is to make it. */
  token: string | null
}

/** The database's clock showed `time` at some moment between `before` and `after`, which are by `performance.now()`. */
export interface ClockReading {
  time: number
  before: number
  after: number
}

/** When a claim's last request started, by `performance.now()`. */
export interface Start {
  token: string
  at: number
}

/** When a claimed delivery's requests may start, by `performance.now()`. */
export interface Reservation {
  from: number
  until: number
  everyMs: number
}

// Both err on the late side.
const toDatabase = (moment: number, { time, before }: ClockReading) => time + moment - before
const toLocal = (moment: number, { time, after }: ClockReading) => moment - time + after

/** The limit with any reported start in it, when the next request may start, and when it may be claimed. */
export function nextStartOf(stored: RateLimit, reported: Start[], clock: ClockReading) {
  const own = reported.find(({ token }) => token === stored.token)
  const storedAt = stored.lastStartAt === null ? -Infinity : toLocal(stored.lastStartAt, clock)
  const startAt = (own?.at ?? storedAt) + 1000 / stored.perSecond
  // A worker reports its start at every commit. Once is enough to store it.
  const isNews = own && storedAt - own.at > CLAIM_AHEAD_MS
  const limit = isNews ? { ...stored, lastStartAt: toDatabase(own.at, clock) } : stored
  return { limit, startAt, claimAt: startAt - CLAIM_AHEAD_MS }
}

/** `repeatWithinMs` is how long the answer may take that would make the request go a second time, or 0 if none can. */
export function reserveStart(
  { perSecond }: RateLimit,
  { token, from, repeatWithinMs }: { token: string; from: number; repeatWithinMs: number },
  clock: ClockReading,
): { limit: RateLimit; reservation: Reservation } {
  const everyMs = 1000 / perSecond
  const until = from + START_WINDOW_MS + (repeatWithinMs && Math.max(repeatWithinMs, everyMs))
  return { limit: { perSecond, lastStartAt: toDatabase(until, clock), token }, reservation: { from, until, everyMs } }
}
