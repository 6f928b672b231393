import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { accountLimits } from '@/lib/contract/account-limits'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { mailEnabled, sendMail, type Letter } from '@/lib/people/mail/send-mail'
import { sharedRateLimit } from '@/lib/system/rate-limit'
import { runtime } from '@/lib/system/runtime'
import { requirePartner } from '@/lib/partners/find-partner'
import { issueLink } from './issue-link'
import { invitationLetter } from './letters'
import { accountExists } from './store-account'

const invitations = sharedRateLimit({
  name: 'invitations',
  times: accountLimits.invitationsPerHour,
  seconds: 3600,
  detail: `A team can invite ${accountLimits.invitationsPerHour} times an hour.`,
})

/** Refusals count too, or a teammate could ask which addresses have accounts as fast as they liked. */
export async function countInvitation({ actor, partnerId }: Caller) {
  if (actor.kind === 'member') await invitations.count(partnerId)
}

async function tryMailing(address: string, letter: Letter) {
  if (!mailEnabled()) return false
  try {
    await sendMail(address, letter)
    return true
  } catch (error) {
    runtime().log.warn({ err: error }, 'an invitation was not mailed')
    return false
  }
}

/** Replaces any earlier invitation of this address to this partner. The link is good even if its mail fails. */
export async function inviteTeammate(
  caller: Caller,
  inviterId: string | null,
  { email, language }: { email: string; language: string },
) {
  const { id: partnerId, name } = await requirePartner(caller.partnerId)
  const byTeammate = caller.actor.kind === 'member'
  const link = await withPartnerLock(partnerId, async (tx) => {
    const holder = await tx.account.findUnique({ where: { email } })
    // The operator can free the address, and so is told where it is. Another partner is not.
    if (holder) throw accountExists(byTeammate ? null : holder.partnerId)
    const invitation = { kind: 'invitation', partnerId, email } as const
    await tx.oneTimeLink.deleteMany({ where: invitation })
    await recordAudit(tx, caller, 'teammate.invited', email)
    return issueLink(tx, { ...invitation, accountId: inviterId })
  })
  return { ...link, mailed: await tryMailing(email, invitationLetter(language, name, link.url)) }
}
