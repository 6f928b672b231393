import { revokeApiKeys } from '@/lib/partners/api-keys'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { stopAlertsTo } from '@/lib/people/alerts/alert-settings'
import type { Transaction } from '@/lib/system/database'
import type { SignIn } from './find-sign-in'
import { keepAnOwner, lockMembership } from './memberships'
import { requireOwnPartner } from './open-portal'
import { confirmPermission, requireAccount } from './permissions'
import { eraseUnusedAccounts } from './store-account'
import { withdrawLinks } from './withdraw-links'

/** Its alerts and the links that it made go too, in this partner alone. */
async function endMembership(tx: Transaction, caller: Caller, id: string) {
  const { partnerId, actor } = caller
  const { account, ...membership } = await lockMembership(tx, partnerId, id)
  await keepAnOwner(tx, caller, membership)
  await withdrawLinks(tx, account, { actor, where: { partnerId, proves: false } })
  await stopAlertsTo(tx, caller, account.email)
  await tx.membership.deleteMany({ where: { partnerId, accountId: id } })
  // An operator's sign-in would stay in the portal, on a visit that nobody logged.
  await tx.signIn.updateMany({ where: { accountId: id, openedPartnerId: partnerId }, data: { openedPartnerId: null } })
  await eraseUnusedAccounts(tx, [id])
  return account.email
}

export const removeTeammate = (caller: Caller, remover: SignIn | null, id: string, revokeKeys = false) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId } = caller
    await confirmPermission(remover, 'team.manage', partnerId)
    const invitation = await tx.oneTimeLink.findUnique({ where: { id, partnerId, kind: 'invitation' } })
    if (revokeKeys) await revokeApiKeys(tx, caller, { makerId: id })
    if (!invitation) return recordAudit(tx, caller, 'teammate.removed', await endMembership(tx, caller, id))
    await tx.oneTimeLink.deleteMany({ where: { id } })
    await recordAudit(tx, caller, 'invitation.cancelled', invitation.email!)
  })

export function leavePartner(signIn: SignIn, publicId: string) {
  const { accountId, email } = requireAccount(signIn)
  const caller: Caller = { partnerId: requireOwnPartner(signIn, publicId), actor: { kind: 'member', name: email } }
  return withPartnerLock(caller.partnerId, async (tx) =>
    recordAudit(tx, caller, 'teammate.left', await endMembership(tx, caller, accountId)),
  )
}
