import { withCommit, type SqlTransaction } from '@/lib/system/database'
import { randomToken } from '@/lib/system/tokens'
import type { StoredTarget } from '@/lib/webhooks/endpoints/read-target'
import { leaseDurationMs, type Claim } from './attempt-delivery'
import type { Claimed } from './claim-deliveries'

/** What one commit has made owed to one endpoint. `deliveries` is null if there are too many to go at once. */
export interface Owed {
  endpointId: string
  deliveries: Claimed[] | null
}

export interface Leased {
  claim: Claim
  claimed: Claimed[]
}

/** Keeps publishes from leasing until the commit. The endpoints' own locks do not, since mere recording holds those too. */
export const lockLeasing = (tx: SqlTransaction, endpointIds: string[]) => tx.$executeRaw`
  SELECT pg_advisory_xact_lock(hashtextextended(id, 0)) FROM unnest(${endpointIds}::text[]) id`

type Room = StoredTarget & { id: string; partnerId: string; maxInFlight: number; free: number }

/**
 * Leases deliveries in the commit that makes them, so that they are sent from memory, with no claim. That is only for
 * an endpoint with free slots and no pace or order to keep. It does not wait for `lockLeasing`: an endpoint that is
 * being claimed is left to the next claim. The partners must be locked. `act` is called after the commit, with what was leased by endpoint.
 */
export function leaseNewDeliveries(tx: SqlTransaction, owed: Owed[], act: (leased: Map<string, Leased>) => void) {
  const offered = new Map(owed.map(({ endpointId, deliveries }) => [endpointId, deliveries ?? []]))
  const ids = Object.fromEntries([...offered].map(([id, deliveries]) => [id, deliveries.map(({ id }) => id)]))
  const [token, leaseMs] = [randomToken(12), leaseDurationMs()]
  const leaseEndsAt = Date.now() + leaseMs
  const leasing = tx.$queryRaw<Room[]>`
    WITH plain AS MATERIALIZED (
      SELECT id, partner_id AS "partnerId", max_in_flight AS "maxInFlight", url, credentials, secret,
        previous_secret AS "previousSecret", previous_secret_expires_at AS "previousSecretExpiresAt"
      FROM endpoints
      WHERE id = ANY(${[...offered.keys()]}::text[]) AND NOT paused AND timeouts_in_a_row = 0
        AND num_nonnulls(deleted_at, throttle, next_start_at, ordering_id, max_per_second) = 0
    ), room AS MATERIALIZED (
      SELECT *, "maxInFlight" - count_open_leases(id) AS free FROM plain
      WHERE pg_try_advisory_xact_lock(hashtextextended(id, 0))
    ), new_leases AS (
      INSERT INTO leases (endpoint_id, delivery_id, token, expires_at)
      SELECT id, delivery_id::bigint, ${token}, statement_timestamp() + ${leaseMs}::float8 * interval '1 ms'
      FROM room, jsonb_array_elements_text(${JSON.stringify(ids)}::jsonb -> id) WITH ORDINALITY new (delivery_id, place)
      WHERE place <= free
    )
    SELECT * FROM room WHERE free > 0`

  function leasedOf(room: Room): [string, Leased] {
    const { id: endpointId, partnerId, maxInFlight, free } = room
    const claimed = offered.get(endpointId)!.slice(0, free)
    const spareOf = claimed.length < free ? maxInFlight : undefined
    return [endpointId, { claim: { endpointId, partnerId, token, leaseEndsAt, target: room, spareOf }, claimed }]
  }
  withCommit(tx, leasing, (rooms) => act(new Map(rooms.map(leasedOf))))
}
