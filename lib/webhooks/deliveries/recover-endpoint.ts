import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { db, type Transaction } from '@/lib/system/database'
import { giveHeadStart } from '@/lib/system/head-start'
import { findEndpoint, lockEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { typesOwedTo } from '@/lib/webhooks/event-types/types-owed'
import { firstEventIdSince } from './accepted-range'
import { countRecovery, type RecoveryRange } from './count-recovery'
import { recoveryOf } from './finish-recoveries'

/** What narrows a recovery, so that it sends just the events that someone was shown. */
interface Bounds {
  last_event_id?: number
  only_missed?: boolean
}

/** Counts every event so far, from that moment on, that fits the endpoint's present filter and has not reached it. */
async function survey(partnerId: string, endpointId: string, since: Date, bounds: Bounds) {
  const endpoint = await findEndpoint(db(), partnerId, endpointId)
  const where = { partnerId, id: { lte: bounds.last_event_id } }
  const newest = await db().event.findFirst({ where, orderBy: { id: 'desc' }, select: { id: true } })
  const range: RecoveryRange = {
    partnerId,
    endpointId,
    nextEventId: await firstEventIdSince(partnerId, since),
    lastEventId: newest?.id ?? 0n,
    eventTypes: await typesOwedTo(endpoint),
    onlyMissed: bounds.only_missed ?? false,
  }
  return { range, ...(await countRecovery(range, endpoint.filterSetAfter)) }
}

export async function previewRecovery(partnerId: string, endpointId: string, since: Date, bounds: Bounds = {}) {
  const { range, count, pending } = await survey(partnerId, endpointId, since, bounds)
  return { count, pending, last_event_id: Number(range.lastEventId) }
}

/** Earlier recoveries give up what this one covers, so asking again and again piles up no work. */
async function storeRecovery(tx: Transaction, range: RecoveryRange) {
  const { endpointId, onlyMissed, nextEventId, lastEventId } = range
  const overlapping = { endpointId, onlyMissed, lastEventId: { gte: nextEventId, lte: lastEventId } }
  await tx.recovery.deleteMany({ where: { ...overlapping, nextEventId: { gte: nextEventId } } })
  await tx.recovery.updateMany({ where: overlapping, data: { lastEventId: nextEventId - 1n } })
  await tx.recovery.create({ data: range })
}

/** One commit makes the recovery owed. Its events are then queued in parts. */
export async function recoverEndpoint(caller: Caller, endpointId: string, since: Date, bounds: Bounds = {}) {
  const { partnerId } = caller
  // Counted first: once the recovery is stored, its own deliveries would shrink the count.
  const { range, count } = await survey(partnerId, endpointId, since, bounds)
  await withPartnerLock(partnerId, async (tx) => {
    const { url } = await lockEndpoint(tx, partnerId, endpointId)
    if (count) await storeRecovery(tx, range)
    await recordAudit(tx, caller, 'endpoint.recovered', url)
  })
  await giveHeadStart(recoveryOf(endpointId))
  return { count }
}
