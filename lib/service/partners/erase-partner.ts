import { retirePartnerId } from '@/lib/partners/insert-partners'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAboutPartners } from '@/lib/partners/operator-audit'
import { publicIdOf } from '@/lib/partners/public-id'
import type { Caller } from '@/lib/partners/record-audit'
import { eraseTeam } from '@/lib/people/accounts/memberships'
import type { Transaction } from '@/lib/system/database'
import { giveHeadStart } from '@/lib/system/head-start'
import { markEndpointsDeleted } from '@/lib/webhooks/deliveries/delete-endpoint'
import { erasureOf } from './finish-erasures'

/** Takes away all that lets someone in, or makes the service act for the partner. None of it grows with its history. */
async function shutDown(tx: Transaction, partnerId: string) {
  const where = { partnerId }
  const endpoints = await tx.endpoint.findMany({ where: { partnerId, deletedAt: null }, select: { id: true } })
  await markEndpointsDeleted(
    tx,
    endpoints.map(({ id }) => id),
  )
  await tx.cancellation.deleteMany({ where })
  await tx.apiKey.deleteMany({ where })
  await eraseTeam(tx, partnerId)
  await tx.signIn.deleteMany({ where })
  await tx.signIn.updateMany({ where: { openedPartnerId: partnerId }, data: { openedPartnerId: null } })
  await tx.oneTimeLink.deleteMany({ where })
  await tx.platformOutboxRow.deleteMany({ where })
  await tx.mail.deleteMany({ where })
  await tx.lessonTimer.deleteMany({ where })
}

/** One commit ends the partner for every caller and frees its id. Its history is then erased in parts. */
export async function erasePartner({ partnerId, actor }: Caller) {
  await withPartnerLock(partnerId, async (tx) => {
    await tx.partner.update({ where: { id: partnerId }, data: { erasedAt: new Date(), name: '' } })
    await retirePartnerId(tx, publicIdOf(partnerId))
    await shutDown(tx, partnerId)
    await recordAboutPartners(tx, actor, 'partner.erased', [partnerId])
  })
  await giveHeadStart(erasureOf(partnerId))
}
