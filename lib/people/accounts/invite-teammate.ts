import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { accountLimits } from '@/lib/contract/account-limits'
import type { Link } from '@/lib/contract/accounts'
import type { PartnerRole } from '@/lib/contract/permissions'
import { fieldProblem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { db, type Transaction } from '@/lib/system/database'
import { sharedRateLimit } from '@/lib/system/rate-limit'
import { hashToken } from '@/lib/system/tokens'
import { requirePartner } from '@/lib/partners/find-partner'
import type { SignIn } from './find-sign-in'
import { issueLinkByMail, tryLinkMail } from './issue-link'
import { invitationLetter } from './letters'
import { confirmPermission } from './permissions'

const invitations = sharedRateLimit({
  name: 'invitations',
  times: accountLimits.invitationsPerHour,
  seconds: 3600,
  detail: `A team can invite ${accountLimits.invitationsPerHour} times an hour.`,
})

/** An invitation is a mail to any address that its sender likes. */
export async function countInvitation({ actor, partnerId }: Caller) {
  if (actor.kind === 'member') await invitations.count(partnerId)
}

/** A partner's first person is its owner, also when their invitation is sent again. */
async function defaultRole(tx: Transaction, partnerId: string, email: string): Promise<PartnerRole> {
  if (await tx.membership.count({ where: { partnerId } })) return 'developer'
  const open = await tx.oneTimeLink.findMany({
    where: { partnerId, kind: 'invitation', expiresAt: { gt: new Date() } },
  })
  const isFirst = open.every((each) => each.email === email)
  return isFirst || open.some((each) => each.email === email && each.role === 'owner') ? 'owner' : 'developer'
}

/**
 * Replaces any earlier invitation of this address to this partner. The link is good even if its mail fails.
 * Nothing here depends on whether the address has an account elsewhere.
 */
export async function inviteTeammate(
  caller: Caller,
  inviter: SignIn | null,
  { email, language, ...asked }: { email: string; language?: string; role?: PartnerRole },
) {
  const { id: partnerId, name } = await requirePartner(caller.partnerId)
  const { link, mail, role } = await withPartnerLock(partnerId, async (tx) => {
    const maker = await confirmPermission(inviter, 'team.manage', partnerId)
    if (await tx.membership.count({ where: { partnerId, account: { email } } })) {
      throw fieldProblem('account_exists', 'email', 'is already in this team: change its role instead')
    }
    const role = asked.role ?? (await defaultRole(tx, partnerId, email))
    const invitation = { kind: 'invitation', partnerId, email } as const
    await tx.oneTimeLink.deleteMany({ where: invitation })
    await recordAudit(tx, caller, 'teammate.invited', email, [role])
    const given = { ...invitation, role, locale: language }
    return {
      role,
      ...(await issueLinkByMail(tx, maker, given, (issued) => invitationLetter(language, name, issued))),
    }
  })
  return { ...link, role, mailed: false, mail_queued: mail !== null }
}

export async function mailInvitation<Invited extends Link>(invited: Invited) {
  const mail = await db().mail.findFirst({ where: { link: { hash: hashToken(new URL(invited.url).hash.slice(1)) } } })
  return { ...invited, ...(await tryLinkMail(mail)) }
}
