import { isDeepStrictEqual } from 'node:util'
import { withCommit, type SqlTransaction } from '@/lib/system/database'
import { randomToken } from '@/lib/system/tokens'
import { leaseDurationMs, type Claim } from './attempt-delivery'
import { claimDeliveries, type Claimed, type Taken } from './claim-deliveries'
import { allowanceOf, flowAfterAttempt, flowAfterClaim, flowWithin, type Flow } from './flow-control'
import type { LockedEndpoint } from './lock-endpoints'
import { lineUp } from './order/line-up'
import { applyRateLimits } from './rate-limit/apply-rate-limits'
import type { ClockReading, Start } from './rate-limit/reserve-start'
import { byEndpoint, type Recorded } from './record-attempts'
import { storeFlows } from './store-flows'

export interface ClaimResult {
  /** Null if nothing was claimed. */
  claim: Claim | null
  claimed: Claimed[]
  /** Null if nothing waits. At most 0 if something is due but has no free slot. */
  nextDueInMs: number | null
  /** If deliveries wait only for a hold or a pace, when that lets the next one go, by `performance.now()`. */
  pacedUntil: number | null
}

function flowAfterRecording({ url, flow: before, rateLimit }: LockedEndpoint, now: number, recorded: Recorded[] = []) {
  // What a former URL answered says nothing of the present one.
  const own = recorded.filter(({ attempt }) => attempt.url === url)
  const flow = own.reduce(
    (flow, { test, attempt: { outcome } }) => flowAfterAttempt(flow, { outcome, test }, now),
    before,
  )
  return rateLimit ? flowWithin(flow, rateLimit.perSecond) : flow
}

/** `began` is `now` by `performance.now()`, as `claimAt` is: the moment from which `max_per_second` lets one go. */
function nextDue(
  { testDueInMs, otherDueInMs, leaseEndsInMs }: Taken,
  { nextStartAt }: Flow,
  { now, began, claimAt = -Infinity }: { now: number; began: number; claimAt?: number },
) {
  const testStartsInMs = claimAt - began
  const startsInMs = Math.max(nextStartAt === null ? -Infinity : nextStartAt - now, testStartsInMs)
  const testInMs = testDueInMs === null ? null : Math.max(testDueInMs, testStartsInMs)
  const otherInMs = otherDueInMs === null ? null : Math.max(otherDueInMs, startsInMs)
  const waits = [testInMs, otherInMs, leaseEndsInMs].filter((wait) => wait !== null)
  const nextDueInMs = waits.length ? Math.min(...waits) : null
  const paced = (nextDueInMs === startsInMs || nextDueInMs === testStartsInMs) && nextDueInMs > 0
  return { nextDueInMs, pacedUntil: paced ? began + nextDueInMs : null }
}

/** The ordered endpoints, each with the deliveries that its recorded attempts have moved on. */
const changesToLines = (endpoints: LockedEndpoint[], recordedBy: Map<string, Recorded[]>) =>
  endpoints
    .filter(({ ordered }) => ordered)
    .map(({ id }) => ({
      endpointId: id,
      deliveryIds: recordedBy.get(id)?.map(({ deliveryId }) => deliveryId),
    }))

/**
 * Moves each locked endpoint's flow and lines on by its recorded attempts, claims what they then allow, and stores the
 * flow. An endpoint that is paused, gone or not looked at has no result.
 */
export async function claimWithinFlows(
  tx: SqlTransaction,
  endpoints: (LockedEndpoint & { looking: boolean; claiming: boolean })[],
  { recorded, starts }: { recorded: Recorded[]; starts: Start[] },
  clock: ClockReading,
) {
  const recordedBy = byEndpoint(recorded)
  const lines = await lineUp(tx, changesToLines(endpoints, recordedBy))
  const rateLimits = applyRateLimits(endpoints, starts, clock)
  const began = performance.now()
  const now = clock.time + began - clock.before
  const states = endpoints.map((endpoint) => ({
    endpoint,
    flow: flowAfterRecording(endpoint, now, recordedBy.get(endpoint.id)),
  }))
  const active = states.filter(({ endpoint }) => endpoint.active && endpoint.looking)
  const leaseMs = leaseDurationMs()
  const shares = active.map(({ endpoint: { id, maxInFlight, claiming }, flow }) => ({
    endpointId: id,
    slots: claiming ? maxInFlight : 0,
    backlogIsNext: flow.backlogIsNext,
    leaseMs,
    ...allowanceOf(flow, maxInFlight, now),
    ...lines.get(id),
    ...rateLimits.shareOf(id, leaseMs),
  }))
  const token = randomToken(12)
  const leasedAt = Date.now()
  const takenBy = await claimDeliveries(tx, shares, token)

  const results = new Map<string, ClaimResult>()
  for (const [place, state] of active.entries()) {
    const { id, partnerId } = state.endpoint
    const taken = takenBy.get(id)!
    const { claimed, otherDueInMs } = taken
    const started = claimed.filter(({ test }) => !test).length
    state.flow = flowAfterClaim(state.flow, { started, queued: otherDueInMs !== null && otherDueInMs <= 0 }, now)
    const lease = { endpointId: id, partnerId, token, leaseEndsAt: leasedAt + shares[place]!.leaseMs }
    const claim = claimed.length
      ? { ...lease, target: state.endpoint, reservation: rateLimits.reserve(id, token) }
      : null
    results.set(id, {
      claim,
      claimed,
      ...nextDue(taken, state.flow, { now, began, claimAt: rateLimits.claimAt(id) }),
    })
  }
  withCommit(tx, rateLimits.store(tx))

  const changed = states.filter(({ endpoint, flow }) => !isDeepStrictEqual(flow, endpoint.flow))
  const flows = changed.map(({ endpoint, flow }) => ({ id: endpoint.id, ...flow }))
  withCommit(tx, storeFlows(tx, flows))
  return results
}
