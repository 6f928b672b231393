import { createBatcher } from '@/lib/system/batcher'
import { withCommit } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import { sqlTransaction } from '@/lib/system/sql-transaction'
import type { Finished } from './attempt-delivery'
import { callCompany } from './await-company'
import { claimWithinFlows, type ClaimResult } from './claim-within-flows'
import { lockEndpoints } from './lock-endpoints'
import type { Start } from './rate-limit/reserve-start'
import { recordAttempts } from './record-attempts'
import { recordHealth } from './record-health'
import { recordMissed } from './record-missed'
import { startQueue } from './start-queue'

const ENDPOINTS_PER_COMMIT = 100

export interface ClaimRequest {
  endpointId: string
  /** Asked as late as can be, so that attempts which finish meanwhile share the commit. */
  takeFinished(): Finished[]
  /** The worker's last start under `max_per_second`. */
  lastStart?(): Start | undefined
  /** True if the worker knows of nothing that could be waiting. It then gets no result. Asked before `takeFinished`. */
  onlyRecords?(): boolean
  /** False to claim nothing, and still hear what is due. */
  wantsMore(): boolean
}

const nothing: ClaimResult = { claim: null, claimed: [], target: null, nextDueInMs: null, pacedUntil: null }

/** One commit for many endpoints. The order matters: each step sees what the one before it did. */
const commitAll = (requests: ClaimRequest[]) =>
  sqlTransaction(async (tx): Promise<(ClaimResult | null)[]> => {
    // Two workers of one endpoint may meet in a batch. Only the first is given deliveries.
    const firstOf = new Map(requests.toReversed().map((request) => [request.endpointId, request]))
    const before = performance.now()
    const locked = await lockEndpoints(tx, [...firstOf.keys()])
    const clock = { time: locked[0]?.askedAt ?? 0, before, after: performance.now() }

    const endpoints = locked.map((endpoint) => {
      const request = firstOf.get(endpoint.id)!
      // A recorded attempt may free the next of its line, even one that began before the endpoint was ordered.
      return Object.assign(endpoint, {
        looking: endpoint.ordered || !request.onlyRecords?.(),
        claiming: request.wantsMore(),
      })
    })
    const finished = requests.flatMap((request) => request.takeFinished())
    const recorded = await recordAttempts(tx, finished)
    withCommit(tx, recordHealth(tx, recorded))
    withCommit(tx, recordMissed(tx, recorded))

    const starts = requests.flatMap((request) => request.lastStart?.() ?? [])
    const results = await claimWithinFlows(tx, endpoints, { recorded, starts }, clock)

    const endpointOf = new Map(endpoints.map((endpoint) => [endpoint.id, endpoint]))
    return requests.map((request) => {
      const endpoint = endpointOf.get(request.endpointId)
      if (!endpoint?.active) return nothing
      if (request !== firstOf.get(endpoint.id)) return { ...nothing, target: endpoint, nextDueInMs: 0 }
      return results.get(endpoint.id) ?? null
    })
  }, 'delivery')

const sharedCommit = perProcess('delivery commits', () =>
  createBatcher({
    capacity: ENDPOINTS_PER_COMMIT,
    // Claiming gets no more than one commit ahead of sending.
    run: (requests: ClaimRequest[]) => commitAll(requests).finally(startQueue().caughtUp),
  }),
)

/** Records an endpoint's finished attempts and claims its next ones, in a commit shared with other endpoints. */
export function recordAndClaim(request: ClaimRequest) {
  callCompany()
  return sharedCommit()(request)
}
