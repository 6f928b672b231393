import { createBatcher } from '@/lib/system/batcher'
import { withCommit } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import { sqlTransaction } from '@/lib/system/sql-transaction'
import type { Finished } from './attempt-delivery'
import { callCompany } from './await-company'
import { claimWithinFlows, type ClaimResult } from './claim-within-flows'
import type { Leased } from './lease-new-deliveries'
import { lockEndpoints, type LockedEndpoint } from './lock-endpoints'
import type { Start } from './rate-limit/reserve-start'
import { recordAttempts } from './record-attempts'
import { recordHealth } from './record-health'
import { recordMissed } from './record-missed'
import { releaseLeases } from './release-leases'
import { startQueue } from './start-queue'

const ENDPOINTS_PER_COMMIT = 100

export interface ClaimRequest {
  endpointId: string
  /** Asked as the commit begins, so that attempts which finish until then share it. */
  takeFinished(): Finished[]
  /** What a publish leased for it, and it has not taken on. */
  takeUnsent?(): Leased[]
  /** The worker's last start under `max_per_second`. */
  lastStart?(): Start | undefined
  /** True if the worker knows of nothing that could be waiting. It then gets no result. Asked before `takeFinished`. */
  onlyRecords?(): boolean
  /** False to claim nothing, and still hear what is due. */
  wantsMore(endpoint: LockedEndpoint): boolean
}

const nothing: ClaimResult = { claim: null, claimed: [], nextDueInMs: null, pacedUntil: null }

/** One commit for many endpoints. The order matters: each step sees what the one before it did. */
const commitAll = (requests: ClaimRequest[]) =>
  sqlTransaction(async (tx): Promise<(ClaimResult | null)[]> => {
    // Two workers of one endpoint may meet in a batch. Only the first is given deliveries.
    const firstOf = new Map(requests.toReversed().map((request) => [request.endpointId, request]))
    const onlyRecording = new Set(requests.filter((request) => request.onlyRecords?.()))
    const finished = requests.flatMap((request) => request.takeFinished())
    const unsent = requests.flatMap((request) => request.takeUnsent?.() ?? [])
    const before = performance.now()
    const [[locked, after], recorded] = await Promise.all([
      lockEndpoints(tx, [...firstOf.keys()]).then((rows) => [rows, performance.now()] as const),
      recordAttempts(tx, finished),
      releaseLeases(tx, unsent),
    ])
    const clock = { time: locked[0]?.askedAt ?? 0, before, after }
    withCommit(tx, recordHealth(tx, recorded))
    withCommit(tx, recordMissed(tx, recorded))

    const endpoints = locked.map((endpoint) => {
      const request = firstOf.get(endpoint.id)!
      // A recorded attempt may free the next of its line, even one that began before the endpoint was ordered.
      const looking = endpoint.ordered || !onlyRecording.has(request)
      return Object.assign(endpoint, { looking, claiming: looking && request.wantsMore(endpoint) })
    })
    const starts = requests.flatMap((request) => request.lastStart?.() ?? [])
    const results = await claimWithinFlows(tx, endpoints, { recorded, starts }, clock)

    const endpointOf = new Map(endpoints.map((endpoint) => [endpoint.id, endpoint]))
    return requests.map((request) => {
      const endpoint = endpointOf.get(request.endpointId)
      if (!endpoint?.active) return nothing
      if (request !== firstOf.get(endpoint.id)) return { ...nothing, nextDueInMs: 0 }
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
