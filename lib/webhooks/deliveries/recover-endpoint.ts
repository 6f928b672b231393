import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { db, type Transaction } from '@/lib/system/database'
import { giveHeadStart } from '@/lib/system/head-start'
import { findEndpoint, lockEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { typesOwedTo } from '@/lib/webhooks/event-types/types-owed'
import { firstEventIdSince } from './accepted-range'
import { countMissedEvents, type RecoveryRange } from './count-missed-events'
import { recoveryOf } from './finish-recoveries'

/** Every event so far, from that moment on, that fits the endpoint's present filter. */
async function findRange(partnerId: string, endpointId: string, since: Date): Promise<RecoveryRange> {
  const endpoint = await findEndpoint(db(), partnerId, endpointId)
  const newest = await db().event.findFirst({ where: { partnerId }, orderBy: { id: 'desc' }, select: { id: true } })
  return {
    partnerId,
    endpointId,
    nextEventId: await firstEventIdSince(partnerId, since),
    lastEventId: newest?.id ?? 0n,
    eventTypes: await typesOwedTo(endpoint),
  }
}

export const previewRecovery = async (partnerId: string, endpointId: string, since: Date) =>
  countMissedEvents(await findRange(partnerId, endpointId, since))

/** Earlier recoveries give up what this one covers, so asking again and again piles up no work. */
async function storeRecovery(tx: Transaction, range: RecoveryRange) {
  const { endpointId, nextEventId, lastEventId } = range
  const overlapping = { endpointId, lastEventId: { gte: nextEventId, lte: lastEventId } }
  await tx.recovery.deleteMany({ where: { ...overlapping, nextEventId: { gte: nextEventId } } })
  await tx.recovery.updateMany({ where: overlapping, data: { lastEventId: nextEventId - 1n } })
  await tx.recovery.create({ data: range })
}

/** One commit makes the recovery owed. Its events are then queued in parts. */
export async function recoverEndpoint(caller: Caller, endpointId: string, since: Date) {
  const { partnerId } = caller
  const range = await findRange(partnerId, endpointId, since)
  // Counted first: once the recovery is stored, its own deliveries would shrink the count.
  const { count } = await countMissedEvents(range)
  await withPartnerLock(partnerId, async (tx) => {
    const { url } = await lockEndpoint(tx, partnerId, endpointId)
    if (count) await storeRecovery(tx, range)
    await recordAudit(tx, caller, 'endpoint.recovered', url)
  })
  await giveHeadStart(recoveryOf(endpointId))
  return { count }
}
