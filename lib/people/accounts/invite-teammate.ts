import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { accountLimits } from '@/lib/contract/account-limits'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { sendLeased } from '@/lib/people/mail/mail-queue'
import { db } from '@/lib/system/database'
import { sharedRateLimit } from '@/lib/system/rate-limit'
import { hashToken } from '@/lib/system/tokens'
import { requirePartner } from '@/lib/partners/find-partner'
import { issueLinkByMail } from './issue-link'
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

/** Replaces any earlier invitation of this address to this partner. The link is good even if its mail fails. */
export async function inviteTeammate(
  caller: Caller,
  inviterId: string | null,
  { email, language }: { email: string; language?: string },
) {
  const { id: partnerId, name } = await requirePartner(caller.partnerId)
  const byTeammate = caller.actor.kind === 'member'
  const { link, mail } = await withPartnerLock(partnerId, async (tx) => {
    const holder = await tx.account.findUnique({ where: { email } })
    // The operator can free the address, and so is told where it is. Another partner is not.
    if (holder) throw accountExists(byTeammate ? null : holder.partnerId)
    const invitation = { kind: 'invitation', partnerId, email } as const
    await tx.oneTimeLink.deleteMany({ where: invitation })
    await recordAudit(tx, caller, 'teammate.invited', email)
    const given = { ...invitation, accountId: inviterId, locale: language }
    return issueLinkByMail(tx, given, (issued) => invitationLetter(language, name, issued))
  })
  return { ...link, mailed: false, mail_queued: mail !== null }
}

/** Makes the first try at a committed invitation's mail, so that the inviter hears what came of it. */
export async function mailInvitation(invited: Awaited<ReturnType<typeof inviteTeammate>>) {
  const mail = await db().mail.findFirst({ where: { link: { hash: hashToken(new URL(invited.url).hash.slice(1)) } } })
  const outcome = mail ? await sendLeased(mail) : 'dropped'
  return { ...invited, mailed: outcome === 'sent', mail_queued: outcome !== 'sent' && outcome !== 'dropped' }
}
