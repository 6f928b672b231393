import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { db, type Transaction } from '@/lib/system/database'
import { giveHeadStart } from '@/lib/system/head-start'
import { findEndpoint, requireDefaultEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { cancellationOf } from './finish-cancellations'
import { lockEndpoints } from './lock-endpoints'

/** From the commit on, nothing is leased for these endpoints, and no attempt that is under way is recorded. */
export async function markEndpointsDeleted(tx: Transaction, ids: string[]) {
  await lockEndpoints(tx, ids)
  const where = { endpointId: { in: ids } }
  await tx.lease.deleteMany({ where })
  await tx.recovery.deleteMany({ where })
  await tx.endpoint.updateMany({
    where: { id: { in: ids } },
    data: { deletedAt: new Date(), secret: null, previousSecret: null, credentials: null, failingSince: null },
  })
}

/** One commit deletes the endpoint. Its backlog is then cancelled in parts, and reads as cancelled meanwhile. */
export async function deleteEndpoint(caller: Caller, id: string) {
  const { partnerId } = caller
  await withPartnerLock(partnerId, async (tx) => {
    const { url } = await findEndpoint(tx, partnerId, id)
    await markEndpointsDeleted(tx, [id])
    await tx.cancellation.create({ data: { endpointId: id, partnerId } })
    await recordAudit(tx, caller, 'endpoint.deleted', url)
  })
  await giveHeadStart(cancellationOf(id))
}

export async function deleteDefaultEndpoint(caller: Caller) {
  await deleteEndpoint(caller, (await requireDefaultEndpoint(db(), caller.partnerId)).id)
}
