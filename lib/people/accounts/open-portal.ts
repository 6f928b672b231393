import { Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { publicIdOf } from '@/lib/partners/public-id'
import { recordAudit } from '@/lib/partners/record-audit'
import { actorOf, roleIn, type SignIn } from './find-sign-in'

/** The same refusal whether or not there is such a partner. */
export function requireOwnPartner({ memberships }: SignIn, publicId: string) {
  const own = memberships.find(({ partnerId }) => publicIdOf(partnerId) === publicId)
  if (!own) throw new Problem('forbidden', "You are not in that partner's team.")
  return own.partnerId
}

/** Anyone opens their own partners. An operator opens any, and the partner's audit log says so. */
export async function openPortal(signIn: SignIn, publicId: string) {
  const partnerId = signIn.operatorRole ? await requireReceiverId(publicId) : requireOwnPartner(signIn, publicId)
  const actor = actorOf(signIn, roleIn(signIn, partnerId)!)
  return withPartnerLock(partnerId, async (tx) => {
    await tx.signIn.updateMany({ where: { id: signIn.id }, data: { openedPartnerId: partnerId } })
    if (actor.kind === 'operator') await recordAudit(tx, { partnerId, actor }, 'portal.opened', '')
  })
}
