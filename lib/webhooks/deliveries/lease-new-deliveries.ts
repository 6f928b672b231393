import type { SqlTransaction } from '@/lib/system/database'
import { randomToken } from '@/lib/system/tokens'
import { TARGET_COLUMNS, type StoredTarget } from '@/lib/webhooks/endpoints/read-target'
import { leaseDurationMs, type Claim } from './attempt-delivery'
import type { Claimed } from './claim-deliveries'

export interface Leased {
  claim: Claim
  claimed: Claimed[]
}

/** An engine's offer to send up to `most` new deliveries from memory. `send` is called after the commit. */
export interface Offer {
  most: number
  send(leased: Leased): void
}

/** Keeps publishes from leasing until the commit. The endpoints' own locks do not, since mere recording holds those too. */
export const lockLeasing = (tx: SqlTransaction, endpointIds: string[]) => tx.$executeRaw`
  SELECT pg_advisory_xact_lock(hashtextextended(id, 0)) FROM unnest(${endpointIds}::text[]) id`

/**
 * The part of the accepting statement that leases, so that its deliveries go with no claim. It reads the new ones from
 * `owed`, has `leaseTerms` as $1 to $3, and gives `leased`. That is only for an endpoint with free slots and no pace or
 * order to keep. It does not wait for `lockLeasing`: an endpoint that is being claimed is left to the next claim.
 */
export const LEASE_NEW = `
  offered AS (
    -- The shortest lists fill the offer, so that one partner's large batch cannot use it up.
    SELECT *, sum(cardinality(ids)) OVER (ORDER BY cardinality(ids) ROWS UNBOUNDED PRECEDING) AS so_far FROM owed
    WHERE cardinality(ids) <= $1::int
  ), plain AS MATERIALIZED (
    SELECT endpoint.*, ids, "eventIds" FROM offered, LATERAL (
      SELECT ${TARGET_COLUMNS} FROM endpoints
      WHERE id = offered.endpoint_id AND NOT paused AND timeouts_in_a_row = 0
        AND num_nonnulls(throttle, next_start_at, ordering_id, max_per_second) = 0 LIMIT 1) endpoint
    WHERE so_far <= $1
  ), locked AS MATERIALIZED (
    SELECT * FROM plain WHERE pg_try_advisory_xact_lock(hashtextextended(id, 0))
  ), counted AS (
    SELECT locked.*, "maxInFlight" - (open -> id)::int AS free
    FROM locked, count_open_leases(ARRAY(SELECT id FROM locked)) open
  ), leased AS (
    SELECT * FROM counted WHERE free > 0
  ), new_leases AS (
    INSERT INTO leases (endpoint_id, delivery_id, token, expires_at)
    SELECT id, unnest(ids[:free]), $2::text, statement_timestamp() + $3::float8 * interval '1 ms' FROM leased
  )`

/** A row of `leased`, as JSON has it. */
export interface LeasedRow extends Omit<StoredTarget, 'previousSecretExpiresAt'> {
  previousSecretExpiresAt: string | null
  id: string
  partnerId: string
  maxInFlight: number
  free: number
  ids: number[]
  eventIds: number[]
}

export function leaseTerms(offer: Offer | null) {
  const [token, leaseMs] = [randomToken(12), leaseDurationMs()]
  const leaseEndsAt = Date.now() + leaseMs
  return {
    values: [offer?.most ?? 0, token, leaseMs],
    leasedOf(row: LeasedRow, firstAttempt: (id: number, eventId: number) => Claimed): Leased {
      const { id: endpointId, partnerId, maxInFlight, free, ids, eventIds, previousSecretExpiresAt: expiry } = row
      const target = { ...row, previousSecretExpiresAt: expiry ? new Date(expiry) : null }
      const spareOf = ids.length < free ? maxInFlight : undefined
      return {
        claim: { endpointId, partnerId, token, leaseEndsAt, target, spareOf },
        claimed: ids.slice(0, free).map((id, place) => firstAttempt(id, eventIds[place]!)),
      }
    },
  }
}
