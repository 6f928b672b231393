/** What an endpoint's refusals (429, or 503 with Retry-After) have taught us. Times are Unix milliseconds. */
export type Throttle = {
  heldUntil: number
  /** The pace once the hold is over. */
  perSecond: number
  /** Our guess at what the endpoint takes a second. Null until a pace has been refused. */
  limit: number | null
  /** Deliveries since the hold. */
  taken: number
  /** The last claim left deliveries waiting for the pace. */
  queued?: boolean
  /** The first of the refusals that have come in a row. */
  refusingSince: number | null
}

export interface Reply {
  /** How long a refusal asks us to wait, which may be 0. Null for any other outcome. */
  askedMs: number | null
  delivered: boolean
  test: boolean
}

const SHORTEST_HOLD_MS = 1000
const LONGEST_REFUSING_MS = 3_600_000
/** This long after a hold with no other, the pace is lifted. */
const PACED_MS = 300_000
const PACE = { first: 4, slowest: 0.1, fastest: 1000 }
/** As shares of the pace, each second: 0.7 doubles it. */
const GROWTH = { fastest: 0.7, slowest: 0.006, byDistance: 0.25 }

/** Requests a second, or null if the endpoint is not slowed down. */
export const paceOf = (throttle: Throttle | null, now: number) =>
  throttle && now < throttle.heldUntil + PACED_MS ? throttle.perSecond : null

/** As in TCP's CUBIC, the pace creeps near the limit, since each refusal costs a hold, and runs when far from it. */
function growthOf({ perSecond, limit }: Throttle) {
  if (limit === null) return GROWTH.fastest
  return Math.min(Math.max(GROWTH.byDistance * Math.abs(perSecond / limit - 1), GROWTH.slowest), GROWTH.fastest)
}

function speedUp(throttle: Throttle): Throttle {
  // Growth comes with deliveries and not with time, so an idle endpoint gains none.
  const perSecond = throttle.perSecond + growthOf(throttle) * Math.min(throttle.perSecond, 1)
  return { ...throttle, perSecond: Math.min(perSecond, PACE.fastest), taken: throttle.taken + 1 }
}

function slowDown(throttle: Throttle) {
  const { perSecond, taken } = throttle
  // Refused with nothing taken since the hold: that says nothing new of the pace.
  if (taken === 0) return throttle
  // The faster the pace was growing, or the sooner it was refused, the further it was past the limit.
  const limit = Math.min(perSecond * (1 - growthOf(throttle) / 2), Math.max(taken - 1, 0.7 * perSecond))
  return { limit, perSecond: Math.max(0.94 * limit, PACE.slowest) }
}

function afterRefusal(throttle: Throttle | null, askedMs: number, now: number): Throttle {
  const refusingSince = throttle?.refusingSince ?? now
  const paced = throttle && paceOf(throttle, now) !== null
  const { perSecond, limit } = paced ? slowDown(throttle) : { perSecond: PACE.first, limit: null }
  const asked = Math.max(now + Math.max(askedMs, SHORTEST_HOLD_MS), throttle?.heldUntil ?? 0)
  // An endpoint that takes nothing for an hour is failing, and gets the retry schedule like any other.
  const patienceEnds = refusingSince + LONGEST_REFUSING_MS
  const heldUntil = now < patienceEnds ? Math.min(asked, patienceEnds) : 0
  return { heldUntil, perSecond, limit, taken: 0, refusingSince }
}

/** The throttle after one more attempt, or null if there is none. */
export function throttleAfter(throttle: Throttle | null, reply: Reply, now: number): Throttle | null {
  if (reply.askedMs !== null) return afterRefusal(throttle, reply.askedMs, now)
  if (!throttle || paceOf(throttle, now) === null || (reply.delivered && reply.test)) return null
  const answering = { ...throttle, refusingSince: null }
  // What ends during a hold was sent before it.
  return reply.delivered && now >= throttle.heldUntil ? speedUp(answering) : answering
}
