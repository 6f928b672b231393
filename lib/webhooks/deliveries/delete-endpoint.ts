import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { lockEndpoint, requireDefaultEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { db, type Transaction } from '@/lib/system/database'

/** Shared commits wait for the locks that this holds, so a long backlog is cancelled in parts. */
const PART = 500

/** From the commit on, nothing is sent to these endpoints, and no attempt that is under way is recorded. */
export async function markEndpointsDeleted(tx: Transaction, ids: string[]) {
  // In the order in which a claim locks them.
  await tx.$executeRaw`SELECT FROM endpoints WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE`
  await tx.lease.deleteMany({ where: { endpointId: { in: ids } } })
  await tx.endpoint.updateMany({
    where: { id: { in: ids } },
    data: { deletedAt: new Date(), secret: null, previousSecret: null, credentials: null, failingSince: null },
  })
}

const deletePart = (caller: Caller, id: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const endpoint = await lockEndpoint(tx, caller.partnerId, id)
    const cancelled = await tx.$executeRaw`
      UPDATE deliveries SET status = 'cancelled', next_attempt_at = NULL WHERE id = ANY(ARRAY(
        SELECT id FROM deliveries WHERE endpoint_id = ${id} AND next_attempt_at IS NOT NULL
        ORDER BY next_attempt_at LIMIT ${PART}))`
    if (cancelled === PART) return false
    await markEndpointsDeleted(tx, [id])
    await recordAudit(tx, caller, 'endpoint.deleted', endpoint.url)
    return true
  })

export async function deleteEndpoint(caller: Caller, id: string) {
  for (let done = false; !done;) done = await deletePart(caller, id)
}

export async function deleteDefaultEndpoint(caller: Caller) {
  await deleteEndpoint(caller, (await requireDefaultEndpoint(db(), caller.partnerId)).id)
}
