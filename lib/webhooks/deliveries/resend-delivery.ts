import { notFound, Problem } from '@/lib/contract/problem'
import { lockEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import { presentDelivery } from './present-delivery'

export async function resendDelivery(partnerId: string, id: number) {
  const delivery = await withPartnerLock(partnerId, async (tx) => {
    const found = await tx.delivery.findFirst({ where: { id, partnerId }, include: { endpoint: true } })
    if (!found) throw notFound('delivery', id)
    if (found.endpoint.deletedAt) {
      throw new Problem(
        'endpoint_deleted',
        "This delivery's endpoint was deleted. Recover on another endpoint instead.",
      )
    }
    await lockEndpoint(tx, partnerId, found.endpointId)
    await tx.$executeRaw`
      UPDATE deliveries SET status = 'pending', schedule_step = 0, next_attempt_at = statement_timestamp()
      WHERE id = ${id}`
    wakeAfterCommit(tx, [found.endpointId])
    return tx.delivery.findUniqueOrThrow({ where: { id }, include: { event: true } })
  })
  return presentDelivery(delivery)
}
