import type { Transaction } from '@/lib/system/database'
import type { Endpoint } from '@/lib/system/generated/client'
import { presentAttempt } from './present-attempt'

/** New events get half of an endpoint's requests, so a failing one has a failure among its newest deliveries. */
const NEWEST_DELIVERIES = 200

/** The diagnosis of an endpoint's latest failure at its present URL, if it is still failing. */
export async function diagnoseEndpoint(
  tx: Transaction,
  { id, url, lastError }: Pick<Endpoint, 'id' | 'url' | 'lastError'>,
) {
  if (!lastError) return null
  const [latest] = await tx.$queryRaw<{ deliveryId: bigint; number: number }[]>`
    SELECT delivery_id AS "deliveryId", number
    FROM (
      SELECT id, attempt_count FROM deliveries WHERE endpoint_id = ${id} ORDER BY event_id DESC LIMIT ${NEWEST_DELIVERIES}
    ) newest, LATERAL (SELECT * FROM attempts WHERE (delivery_id, number) = (newest.id, attempt_count) LIMIT 1) attempt
    WHERE error IS NOT NULL AND url = ${url}
    ORDER BY started_at DESC LIMIT 1`
  const attempt = latest && (await tx.attempt.findUnique({ where: { deliveryId_number: latest } }))
  return attempt ? presentAttempt(attempt).diagnosis : null
}
