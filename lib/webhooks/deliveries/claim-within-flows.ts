import { isDeepStrictEqual } from 'node:util'
import type { Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { randomToken } from '@/lib/system/tokens'
import type { Claim } from './attempt-delivery'
import { claimDeliveries, type Claimed, type Taken } from './claim-deliveries'
import { allowanceOf, flowAfterAttempt, flowAfterClaim, type Flow } from './flow-control'
import type { LockedEndpoint } from './lock-endpoints'
import type { Recorded } from './record-attempts'
import { storeFlows } from './store-flows'

const LEASE_MARGIN_MS = 10_000

export interface ClaimResult {
  /** Null if nothing was claimed. */
  claim: Claim | null
  claimed: Claimed[]
  /** Null if nothing waits. At most 0 if something is due but has no free slot. */
  nextDueInMs: number | null
  /** If deliveries wait only for a hold or a pace, when that lets the next one go, by `performance.now()`. */
  pacedUntil: number | null
}

function flowAfterRecording({ id, url, flow: before }: LockedEndpoint, recorded: Recorded[], now: number) {
  // What a former URL answered says nothing of the present one.
  const own = recorded.filter(({ claim, attempt }) => claim.endpointId === id && attempt.url === url)
  return own.reduce((flow, { test, attempt: { outcome } }) => flowAfterAttempt(flow, { outcome, test }, now), before)
}

function nextDue(
  { testDueInMs, otherDueInMs, leaseEndsInMs }: Taken,
  { nextStartAt }: Flow,
  now: number,
  began: number,
) {
  const startsInMs = nextStartAt === null ? -Infinity : nextStartAt - now
  const otherInMs = otherDueInMs === null ? null : Math.max(otherDueInMs, startsInMs)
  const waits = [testDueInMs, otherInMs, leaseEndsInMs].filter((wait) => wait !== null)
  const nextDueInMs = waits.length ? Math.min(...waits) : null
  return { nextDueInMs, pacedUntil: nextDueInMs === startsInMs && startsInMs > 0 ? began + startsInMs : null }
}

/**
 * Moves each locked endpoint's flow on by its recorded attempts, claims what the flow then allows, and stores it.
 * `now` is by the database's clock. An endpoint that is paused or gone has no result.
 */
export async function claimWithinFlows(
  tx: Transaction,
  endpoints: (LockedEndpoint & { claiming: boolean })[],
  recorded: Recorded[],
  now: number,
) {
  const began = performance.now()
  const states = endpoints.map((endpoint) => ({ endpoint, flow: flowAfterRecording(endpoint, recorded, now) }))
  const active = states.filter(({ endpoint }) => endpoint.active)
  const shares = active.map(({ endpoint: { id, maxInFlight, claiming }, flow }) => ({
    endpointId: id,
    slots: claiming ? maxInFlight : 0,
    backlogIsNext: flow.backlogIsNext,
    ...allowanceOf(flow, maxInFlight, now),
  }))
  const token = randomToken(12)
  const leaseMs = runtime().settings.deliveryTimeoutMs + LEASE_MARGIN_MS
  const leaseEndsAt = Date.now() + leaseMs
  const takenBy = await claimDeliveries(tx, shares, token, leaseMs)

  const results = new Map<string, ClaimResult>()
  for (const state of active) {
    const { id, partnerId } = state.endpoint
    const taken = takenBy.get(id)!
    const { claimed, otherDueInMs } = taken
    const started = claimed.filter(({ test }) => !test).length
    state.flow = flowAfterClaim(state.flow, { started, queued: otherDueInMs !== null && otherDueInMs <= 0 }, now)
    const claim = claimed.length ? { endpointId: id, partnerId, token, leaseEndsAt, target: state.endpoint } : null
    results.set(id, { claim, claimed, ...nextDue(taken, state.flow, now, began) })
  }

  const changed = states.filter(({ endpoint, flow }) => !isDeepStrictEqual(flow, endpoint.flow))
  await storeFlows(
    tx,
    changed.map(({ endpoint, flow }) => ({ id: endpoint.id, ...flow })),
  )
  return results
}
