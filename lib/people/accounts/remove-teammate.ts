import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { notFound, Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { stopAlertsTo } from '@/lib/people/alerts/alert-settings'
import { withdrawInvitations } from './withdraw-invitations'

/** The account's sign-ins, its reset links, its alerts and the invitations that it made go with it. */
export const removeTeammate = (caller: Caller, id: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const { partnerId, actor } = caller
    const invitation = await tx.oneTimeLink.findUnique({ where: { id, partnerId, kind: 'invitation' } })
    if (invitation) {
      await tx.oneTimeLink.deleteMany({ where: { id } })
      return recordAudit(tx, caller, 'invitation.cancelled', invitation.email!)
    }
    const account = await tx.account.findUnique({ where: { id, partnerId } })
    if (!account) throw notFound('teammate', id)
    if (actor.kind === 'member' && actor.name === account.email) {
      throw new Problem('forbidden', 'You cannot remove yourself. Ask a teammate or the operator.')
    }
    await withdrawInvitations(tx, actor, id)
    await stopAlertsTo(tx, caller, account.email)
    await tx.account.delete({ where: { id } })
    await recordAudit(tx, caller, 'teammate.removed', account.email)
  })
