import type { Transaction } from '@/lib/system/database'
import type { Endpoint } from '@/lib/system/generated/client'
import { randomId } from '@/lib/system/tokens'
import { lockEndpoint } from './find-endpoint'

export const newOrderingId = () => randomId('ord')

/**
 * Changes one row, whatever the backlog. Jobs then line the backlog up, or erase its lines. Each switching on has an id of
 * its own, so that lines which are still being erased count for nothing. Needs the partner's lock.
 */
export async function switchOrder(tx: Transaction, { id, partnerId, orderingId }: Endpoint, ordered?: boolean) {
  if (ordered === undefined || ordered === (orderingId !== null)) return
  // Or a recovery could queue an earlier event after the look for the earliest.
  await lockEndpoint(tx, partnerId, id)
  await tx.$executeRaw`
    UPDATE endpoints SET ordering_id = ${ordered ? newOrderingId() : null}, lined_up_to = coalesce(
      (SELECT min(event_id) - 1 FROM deliveries WHERE partner_id = ${partnerId} AND status = 'pending'),
      (SELECT max(id) FROM events WHERE partner_id = ${partnerId}), 0)
    WHERE id = ${id}`
}
