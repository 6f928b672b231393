import type { SqlTransaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { overlapEnd } from '@/lib/webhooks/endpoints/read-target'
import type { LockedEndpoint } from '../lock-endpoints'
import { nextStartOf, reserveStart, type ClockReading, type Start } from './reserve-start'
import { storeStarts } from './store-starts'

/** The part that `max_per_second` has in one commit. For an endpoint without it, every answer is undefined. */
export function applyRateLimits(endpoints: LockedEndpoint[], reported: Start[], clock: ClockReading) {
  const states = new Map(
    endpoints.flatMap((endpoint) =>
      endpoint.rateLimit ? [[endpoint.id, { endpoint, ...nextStartOf(endpoint.rateLimit, reported, clock) }]] : [],
    ),
  )
  return {
    /** When the endpoint's next delivery may be claimed, by `performance.now()`. */
    claimAt: (id: string) => states.get(id)?.claimAt,

    /** What the limit adds to the endpoint's share of a claim. */
    shareOf(id: string, leaseMs: number) {
      const state = states.get(id)
      if (!state) return undefined
      const repeatWaitMs = overlapEnd(state.endpoint) ? 1000 / state.limit.perSecond : 0
      return { most: state.claimAt <= performance.now() ? 1 : 0, leaseMs: leaseMs + repeatWaitMs }
    },

    reserve(id: string, token: string) {
      const state = states.get(id)
      if (!state) return undefined
      const from = Math.max(state.startAt, performance.now())
      const repeatWithinMs = overlapEnd(state.endpoint) ? runtime().settings.deliveryTimeoutMs : 0
      const { limit, reservation } = reserveStart(state.limit, { token, from, repeatWithinMs }, clock)
      states.set(id, { ...state, limit, claimAt: reservation.until })
      return reservation
    },

    store: (tx: SqlTransaction) =>
      storeStarts(
        tx,
        [...states].flatMap(([id, { endpoint, limit }]) => (limit === endpoint.rateLimit ? [] : { id, ...limit })),
      ),
  }
}
