import { lockPartners } from '@/lib/partners/lock-partners'
import { db, transaction } from '@/lib/system/database'
import { findMissed } from '@/lib/webhooks/endpoints/find-missed'
import type { Audience } from './audiences'
import { FAILING_AFTER_MS, judgeAlert, NEWS_MS, nothingTold } from './judge-alert'

// Pausing is the partner's own doing, and a sandbox loses no real event.
const watched = { deletedAt: null, paused: false, sandbox: false }

async function findDue(audience: Audience, now: Date) {
  const ago = (ms: number) => new Date(now.getTime() - ms)
  const states = await db().alertState.findMany({ where: { audience: audience.name } })
  const endpoints = await db().endpoint.findMany({
    select: { id: true, partnerId: true, failingSince: true, lastUndeliveredAt: true, lastDeliveredAt: true },
    where: {
      ...watched,
      ...audience.hearsOf,
      OR: [
        { failingSince: { lte: ago(FAILING_AFTER_MS) } },
        { lastUndeliveredAt: { gt: ago(NEWS_MS) } },
        { id: { in: states.flatMap(({ endpointId, outageSince }) => (outageSince ? endpointId : [])) } },
      ],
    },
  })
  const told = new Map(states.map((state) => [state.endpointId, state]))
  return endpoints.filter((endpoint) => judgeAlert(endpoint, told.get(endpoint.id) ?? nothingTold, now))
}

/** Judges again under the partner's lock, and stores what is to be said in the commit that marks it as told. */
const raiseAlert = (audience: Audience, partnerId: string, endpointId: string, now: Date) =>
  transaction(async (tx) => {
    await lockPartners(tx, [partnerId])
    const endpoint = await tx.endpoint.findUnique({ where: { id: endpointId, ...watched }, include: { partner: true } })
    const key = { endpointId, audience: audience.name }
    const where = { endpointId_audience: key }
    const told = (await tx.alertState.findUnique({ where })) ?? nothingTold
    const alert = endpoint && judgeAlert(endpoint, told, now)
    if (!alert) return
    const missed = (await findMissed([endpoint])).get(endpoint.id) ?? null
    // What has been recovered meanwhile needs no alert, and opens no outage.
    const moot = alert.kind === 'undelivered' && !missed
    const state = moot ? { ...told, undeliveredSeenAt: alert.told.undeliveredSeenAt } : alert.told
    await tx.alertState.upsert({ where, create: { ...state, ...key, partnerId }, update: state })
    if (!moot) await audience.tell(tx, { alert, before: told, endpoint, missed, now })
  })

export async function raiseAlerts(audience: Audience, now: Date, signal: AbortSignal) {
  for (const { id, partnerId } of await findDue(audience, now)) {
    if (signal.aborted) return
    await raiseAlert(audience, partnerId, id, now)
  }
}
