import { may, type PartnerRole } from '@/lib/contract/permissions'
import { revokeApiKeys } from '@/lib/partners/api-keys'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { stopAlertsTo } from '@/lib/people/alerts/alert-settings'
import type { SignIn } from './find-sign-in'
import { keepAnOwner, lockMembership } from './memberships'
import { confirmPermission } from './permissions'
import { withdrawLinks } from './withdraw-links'

/** Every request reads the role afresh, so this binds the teammate's next one. */
export const changeRole = (
  caller: Caller,
  changer: SignIn | null,
  accountId: string,
  role: PartnerRole,
  revokeKeys = false,
) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId, actor } = caller
    await confirmPermission(changer, 'team.manage', partnerId)
    const { account, ...membership } = await lockMembership(tx, partnerId, accountId)
    if (revokeKeys) await revokeApiKeys(tx, caller, { makerId: accountId })
    if (membership.role === role) return
    await keepAnOwner(tx, caller, membership)
    await tx.membership.updateMany({ where: { partnerId, accountId }, data: { role } })
    // An invitation kept from before would be a way back to the old role.
    if (!may(role, 'team.manage')) await withdrawLinks(tx, account, { actor, where: { partnerId, proves: false } })
    if (!may(role, 'webhooks.read')) await stopAlertsTo(tx, caller, account.email)
    await recordAudit(tx, caller, 'teammate.role_changed', account.email, [membership.role, role])
  })
