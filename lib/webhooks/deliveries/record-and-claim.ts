import { setImmediate } from 'node:timers/promises'
import { createBatcher } from '@/lib/system/batcher'
import { transaction } from '@/lib/system/database'
import { perProcess, runtime } from '@/lib/system/runtime'
import { randomToken } from '@/lib/system/tokens'
import type { Claim, Finished } from './attempt-delivery'
import { claimDeliveries, type Claimed } from './claim-deliveries'
import { lockEndpoints } from './lock-endpoints'
import { recordAttempts } from './record-attempts'
import { recordHealth } from './record-health'

const LEASE_MARGIN_MS = 10_000
const ENDPOINTS_PER_COMMIT = 100

export interface ClaimRequest {
  endpointId: string
  /** Asked as late as can be, so that attempts which finish meanwhile share the commit. */
  takeFinished(): Finished[]
  /** The most leases that the caller wants the endpoint to hold, or 0 to record only. */
  mostOpen(): number
}

export interface ClaimResult {
  /** Null if the endpoint is paused or gone. */
  claim: Claim | null
  claimed: Claimed[]
  /** Null if nothing waits. At most 0 if something is due but did not fit. */
  nextDueInMs: number | null
}

/** One commit for many endpoints. The order matters: each step sees what the one before it did. */
const commitAll = (requests: ClaimRequest[]) =>
  transaction(async (tx): Promise<ClaimResult[]> => {
    // Two workers of one endpoint may meet in a batch. Only the first is given deliveries.
    const firstOf = new Map(requests.toReversed().map((request) => [request.endpointId, request]))
    const endpoints = await lockEndpoints(tx, [...firstOf.keys()])

    const finished = requests.flatMap((request) => request.takeFinished())
    const recorded = await recordAttempts(tx, finished)
    await recordHealth(tx, recorded)

    const active = endpoints.filter((endpoint) => endpoint.active)
    const shares = active.map(({ id, maxInFlight }) => ({
      endpointId: id,
      cap: Math.min(maxInFlight, firstOf.get(id)!.mostOpen()),
    }))
    const token = randomToken(12)
    const leaseMs = runtime().settings.deliveryTimeoutMs + LEASE_MARGIN_MS
    const leaseEndsAt = Date.now() + leaseMs
    const results = await claimDeliveries(tx, shares, token, leaseMs)

    return requests.map((request) => {
      const { endpointId } = request
      const target = active.find(({ id }) => id === endpointId)
      if (!target) return { claim: null, claimed: [], nextDueInMs: null }
      const claim = { endpointId, partnerId: target.partnerId, token, leaseEndsAt, target }
      if (request !== firstOf.get(endpointId)) return { claim, claimed: [], nextDueInMs: 0 }
      return { claim, ...results.get(endpointId)! }
    })
  }, 'delivery')

/**
 * Callers get their deliveries one to a tick of the event loop. Sending in one burst would keep the next commit from
 * its answers, so that the database and the sending would alternate instead of overlapping.
 */
const sharedCommit = perProcess('delivery commits', () => {
  let lastTick = Promise.resolve()
  const share = createBatcher({
    capacity: ENDPOINTS_PER_COMMIT,
    // Leases run from the claim, so claiming gets no more than one commit ahead of sending.
    run: (requests: ClaimRequest[]) => commitAll(requests).finally(() => lastTick),
  })
  return async (request: ClaimRequest) => {
    const result = await share(request)
    if (result.claimed.length) await (lastTick = lastTick.then(() => setImmediate()))
    return result
  }
})

/** Records an endpoint's finished attempts and claims its next ones, in a commit shared with other endpoints. */
export const recordAndClaim = (request: ClaimRequest) => sharedCommit()(request)
