import { setImmediate } from 'node:timers/promises'
import type { StoredTarget } from '@/lib/webhooks/endpoints/read-target'
import { createBatcher } from '@/lib/system/batcher'
import { transaction, type Transaction } from '@/lib/system/database'
import { perProcess, runtime } from '@/lib/system/runtime'
import { randomToken } from '@/lib/system/tokens'
import type { Claim, Finished } from './attempt-delivery'
import { claimDeliveries, type Claimed } from './claim-deliveries'
import { recordAttempts } from './record-attempts'

const LEASE_MARGIN_MS = 10_000
const ENDPOINTS_PER_COMMIT = 100

export interface TurnRequest {
  endpointId: string
  /** Asked as late as can be, so that attempts which finish meanwhile share the commit. */
  takeFinished(): Finished[]
  /** The most leases that the caller wants the endpoint to hold, or 0 to record only. */
  mostOpen(): number
}

export interface Turn {
  /** Null if the endpoint is paused or gone. */
  claim: Claim | null
  claimed: Claimed[]
  /** Null if nothing waits. At most 0 if something is due but did not fit. */
  nextDueInMs: number | null
}

type Locked = StoredTarget & { id: string; partnerId: string; maxInFlight: number; active: boolean }

/**
 * It also turns bitmap scans off for the transaction. Leases die by the thousand between two vacuums, and such a scan
 * visits every dead one at every claim, where an index scan marks it and then skips it.
 */
const lockEndpoints = (tx: Transaction, ids: string[]) => tx.$queryRaw<Locked[]>`
  SELECT id, partner_id AS "partnerId", max_in_flight AS "maxInFlight", NOT paused AND deleted_at IS NULL AS active,
    url, credentials, secret, previous_secret AS "previousSecret", previous_secret_expires_at AS "previousSecretExpiresAt"
  FROM endpoints, set_config('enable_bitmapscan', 'off', true)
  WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE OF endpoints`

const takeTurns = (requests: TurnRequest[]) =>
  transaction(async (tx): Promise<Turn[]> => {
    const locked = await lockEndpoints(
      tx,
      requests.map(({ endpointId }) => endpointId),
    )
    const finished = requests.flatMap((request) => request.takeFinished())
    if (finished.length) await recordAttempts(tx, finished)

    // Two workers of one endpoint may meet in a batch. Only the first is given deliveries.
    const first = (id: string) => requests.find(({ endpointId }) => endpointId === id)!
    const active = locked.filter((endpoint) => endpoint.active)
    const shares = active.map(({ id, maxInFlight }) => ({
      endpointId: id,
      cap: Math.min(maxInFlight, first(id).mostOpen()),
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
      return { claim, ...(request === first(endpointId) ? results.get(endpointId)! : { claimed: [], nextDueInMs: 0 }) }
    })
  }, 'delivery')

/**
 * Callers get their deliveries one to a tick of the event loop. Sending in one burst would keep the next commit from
 * its answers, so that the database and the sending took turns instead of overlapping.
 */
const turns = perProcess('turns', () => {
  let lastTick = Promise.resolve()
  const share = createBatcher({
    capacity: ENDPOINTS_PER_COMMIT,
    // Leases run from the claim, so claiming gets no more than one commit ahead of sending.
    run: (requests: TurnRequest[]) => takeTurns(requests).finally(() => lastTick),
  })
  return async (request: TurnRequest) => {
    const turn = await share(request)
    if (turn.claimed.length) await (lastTick = lastTick.then(() => setImmediate()))
    return turn
  }
})

/** Records an endpoint's finished attempts and claims its next ones, in a commit shared with other endpoints. */
export const takeTurn = (request: TurnRequest) => turns()(request)
