import { recordAudit } from '@/lib/partners/record-audit'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import type { SignIn } from './find-sign-in'
import { requireOperatorAccount } from './permissions'

/** The operator stays the operator there, and the partner's audit log says so. */
export async function openPortal(signIn: SignIn, publicId: string) {
  const { id, email } = requireOperatorAccount(signIn)
  const partnerId = await requireReceiverId(publicId)
  return withPartnerLock(partnerId, async (tx) => {
    await tx.signIn.updateMany({ where: { id }, data: { openedPartnerId: partnerId } })
    await recordAudit(tx, { partnerId, actor: { kind: 'operator', name: email } }, 'portal.opened', '')
  })
}
