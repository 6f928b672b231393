import { Problem } from '@/lib/contract/problem'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { changeDelivery } from './change-delivery'

/** An attempt that is under way is still recorded, and keeps the next in line waiting until it ends. */
export const skipDelivery = (caller: Caller, id: number) =>
  changeDelivery(caller.partnerId, id, async (tx) => {
    const { status, eventId, endpoint } = await tx.delivery.findUniqueOrThrow({
      where: { id },
      include: { endpoint: true },
    })
    if (status === 'cancelled') return
    if (status !== 'pending') {
      throw new Problem('delivery_not_pending', `This delivery is ${status}. Only a pending one can be skipped.`)
    }
    // What the partner gave up itself is not among its missed events.
    await tx.delivery.update({ where: { id }, data: { status: 'cancelled', nextAttemptAt: null, missedType: null } })
    await recordAudit(tx, caller, 'delivery.skipped', `#${eventId} → ${endpoint.url}`)
  })
