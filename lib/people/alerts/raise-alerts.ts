import { limits } from '@/lib/contract/limits'
import { countPending } from '@/lib/webhooks/endpoints/present-endpoints'
import { lockPartners } from '@/lib/partners/lock-partners'
import { db, transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { findRecipients } from './alert-settings'
import { FAILING_AFTER_MS, judgeAlert, NEWS_MS, nothingTold } from './judge-alert'
import { writeAlert } from './write-alert'

// Pausing is the partner's own doing, and a sandbox loses no real event.
const watched = { deletedAt: null, paused: false, sandbox: false }

/** With nobody to tell, an alert stays due, so an address added during an outage still gets it. */
const reachable = { OR: [{ accounts: { some: {} } }, { alerting: { emails: { isEmpty: false } } }] }

async function findDue(now: Date) {
  const ago = (ms: number) => new Date(now.getTime() - ms)
  const states = await db().alertState.findMany()
  const endpoints = await db().endpoint.findMany({
    where: {
      ...watched,
      partner: reachable,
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

/** Judges again under the partner's lock, and stores the mails in the commit that marks the partner as told. */
async function raiseAlert(partnerId: string, endpointId: string, now: Date) {
  const pending = (await countPending([endpointId])).get(endpointId)!
  await transaction(async (tx) => {
    await lockPartners(tx, [partnerId])
    const endpoint = await tx.endpoint.findUnique({ where: { id: endpointId, ...watched }, include: { partner: true } })
    const told = await tx.alertState.findUnique({ where: { endpointId } })
    const alert = endpoint && judgeAlert(endpoint, told ?? nothingTold, now)
    if (!alert) return
    const [{ undelivered }] = await tx.$queryRaw<[{ undelivered: number }]>`
      SELECT count(*)::int AS undelivered FROM (
        SELECT FROM deliveries
        WHERE partner_id = ${partnerId} AND status = 'undelivered' AND endpoint_id = ${endpointId} AND NOT ever_delivered
        LIMIT ${limits.backlogCount}) counted`
    // What has been recovered meanwhile needs no mail, and opens no outage.
    const moot = alert.kind === 'undelivered' && undelivered === 0
    const state = moot ? { ...(told ?? nothingTold), undeliveredSeenAt: alert.told.undeliveredSeenAt } : alert.told
    await tx.alertState.upsert({ where: { endpointId }, create: { ...state, endpointId, partnerId }, update: state })
    if (moot) return
    const { publicUrl } = runtime().settings
    const facts = { alert, endpoint, partnerName: endpoint.partner.name, pending, undelivered, publicUrl }
    const recipients = await findRecipients(tx, partnerId)
    await tx.alertMail.createMany({
      data: recipients.map(({ email, locale }) => ({
        partnerId,
        recipient: email,
        dueAt: now,
        ...writeAlert(locale, facts),
      })),
    })
  })
}

export async function raiseAlerts(now: Date, signal: AbortSignal) {
  for (const { id, partnerId } of await findDue(now)) {
    if (signal.aborted) return
    await raiseAlert(partnerId, id, now)
  }
}
