import type { AttemptError } from '@/lib/contract/deliveries'
import { paceOf, throttleAfter, type Throttle } from '@/lib/webhooks/endpoints/throttle'
import { askedWaitMs, type Failure } from './retry-wait'

/** All that an endpoint's attempts so far say about its next ones. It is stored, so every instance obeys it. */
export interface Flow {
  throttle: Throttle | null
  /** Nothing but a test starts before this, in Unix milliseconds: the end of a hold, or the pace's next beat. */
  nextStartAt: number | null
  timeoutsInARow: number
  /** New events and the backlog get slots alternately. This says whose the next one is. */
  backlogIsNext: boolean
}

/** What a claim may take. Tests are bound by the endpoint's own settings alone. */
export interface Allowance {
  /** How many requests may be open in all. */
  concurrency: number
  /** How many may start now. */
  starts: number
}

/** Beats that a late commit or timer missed are made up for, this far back. Those of an idle endpoint are not. */
const CATCH_UP_MS = 250

interface Attempt {
  outcome: Failure & { error: AttemptError | null; errorCode?: string | null }
  test: boolean
}

/** Silent name servers hold a request as long as a silent endpoint does. EAI_AGAIN does not tell them from failing ones. */
const timedOut = ({ error, errorCode }: Attempt['outcome']) =>
  error === 'timeout' || errorCode === 'ETIMEOUT' || errorCode === 'EAI_AGAIN'

export function flowAfterAttempt(flow: Flow, { outcome, test }: Attempt, now: number): Flow {
  if (!outcome.error && !flow.throttle && !flow.timeoutsInARow && flow.nextStartAt === null) return flow
  const reply = { askedMs: askedWaitMs(outcome, now), delivered: !outcome.error, test }
  const throttle = throttleAfter(flow.throttle, reply, now)
  const paced = throttle && paceOf(throttle, now) !== null
  return {
    throttle,
    nextStartAt: paced ? Math.max(flow.nextStartAt ?? 0, throttle.heldUntil) : null,
    timeoutsInARow: timedOut(outcome) ? flow.timeoutsInARow + 1 : 0,
    backlogIsNext: flow.backlogIsNext,
  }
}

/** A pace above `max_per_second` would never be tried, and a refusal would then lower it to no effect. */
export const flowWithin = (flow: Flow, perSecond: number): Flow =>
  flow.throttle && flow.throttle.perSecond > perSecond ? { ...flow, throttle: { ...flow.throttle, perSecond } } : flow

/** The pace's first unused beat, and the time between beats. Null if the endpoint has no pace. */
function beatOf({ throttle, nextStartAt }: Flow, now: number) {
  const perSecond = paceOf(throttle, now)
  if (perSecond === null) return null
  const earliest = throttle?.queued ? now - CATCH_UP_MS : now
  return { at: Math.max(nextStartAt ?? now, earliest), everyMs: 1000 / perSecond }
}

export function allowanceOf(flow: Flow, maxInFlight: number, now: number): Allowance {
  // Every timeout holds a socket and costs a new TLS handshake, and hundreds at once would hold up other partners.
  // So each takes a slot away, down to one, and any other outcome gives them all back.
  const concurrency = Math.max(maxInFlight - flow.timeoutsInARow, 1)
  const beat = beatOf(flow, now)
  const starts = beat ? Math.max(Math.floor((now - beat.at) / beat.everyMs) + 1, 0) : concurrency
  return { concurrency, starts }
}

/** After a claim of `started` deliveries that are not tests. `queued` says that it left others that are due. */
export function flowAfterClaim(flow: Flow, { started, queued }: { started: number; queued: boolean }, now: number) {
  if (!started) return flow
  const beat = beatOf(flow, now)
  return {
    ...flow,
    throttle: beat ? { ...flow.throttle!, queued } : flow.throttle,
    nextStartAt: beat && beat.at + started * beat.everyMs,
    // With no queue there is nothing to share, and so nothing to write.
    backlogIsNext: queued && started % 2 === 1 ? !flow.backlogIsNext : flow.backlogIsNext,
  }
}
