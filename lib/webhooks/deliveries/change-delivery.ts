import { notFound, Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import type { Transaction } from '@/lib/system/database'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import { lockEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { findWaits } from './order/find-waits'
import { lineUp } from './order/line-up'
import { presentDelivery } from './present-delivery'

/** Runs a partner's own change to one delivery while no attempt can be claimed or recorded, and returns the delivery. */
export async function changeDelivery(partnerId: string, id: number, change: (tx: Transaction) => Promise<unknown>) {
  const row = await withPartnerLock(partnerId, async (tx) => {
    const found = await tx.delivery.findFirst({ where: { id, partnerId }, include: { endpoint: true } })
    if (!found) throw notFound('delivery', id)
    if (found.endpoint.deletedAt) {
      throw new Problem(
        'endpoint_deleted',
        "This delivery's endpoint was deleted. Recover on another endpoint instead.",
      )
    }
    const { id: endpointId, orderingId } = await lockEndpoint(tx, partnerId, found.endpointId)
    await change(tx)
    if (orderingId) await lineUp(tx, [{ endpointId, deliveryIds: [id] }])
    wakeAfterCommit(tx, [endpointId])
    return tx.delivery.findUniqueOrThrow({ where: { id }, include: { event: true } })
  })
  return presentDelivery(row, await findWaits([row]))
}
