import { accountLimits } from '@/lib/contract/account-limits'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import type { Link } from '@/lib/contract/accounts'
import { Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { db, transaction, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { sendLeased } from '@/lib/people/mail/mail-queue'
import { mailEnabled } from '@/lib/people/mail/send-mail'
import { instanceRateLimit, sharedRateLimit } from '@/lib/system/rate-limit'
import { runtime } from '@/lib/system/runtime'
import { recordForAccount } from './account-audit'
import type { SignIn } from './find-sign-in'
import { issueLink, issueLinkByMail, tryLinkMail } from './issue-link'
import { resetLetter } from './letters'
import { lockMembership } from './memberships'
import { asAdmin, lockOperator } from './operators'
import { confirmPermission, refuseOwnAccount } from './permissions'

const resets = sharedRateLimit({
  name: 'resets',
  times: 3,
  seconds: 3600,
  detail: 'A reset can be asked for 3 times an hour for an address.',
})

/** Each new address is a row to write, and anyone can make addresses up. */
const limitStrangers = instanceRateLimit({
  name: 'reset requests',
  times: accountLimits.strangersPerSecond,
  seconds: 1,
  code: 'unavailable',
  detail: 'Too many people are asking for a reset. Try again shortly.',
})

const resetOf = ({ id, email }: Account, partnerId: string | null = null) =>
  ({ kind: 'reset', accountId: id, partnerId, email }) as const

/** For an admin to copy. */
export const createResetLink = (caller: Caller, admin: SignIn | null, accountId: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    await confirmPermission(admin, 'accounts.manage')
    refuseOwnAccount(admin, accountId)
    const { account } = await lockMembership(tx, caller.partnerId, accountId)
    await recordForAccount(tx, account, 'password.link_made', caller.actor)
    return issueLink(tx, admin, resetOf(account, caller.partnerId))
  })

export const createOperatorResetLink = (admin: SignIn | null, id: string) =>
  asAdmin(admin, async (tx, { actor }) => {
    refuseOwnAccount(admin, id)
    const operator = await lockOperator(tx, id)
    await recordForAccount(tx, operator, 'password.link_made', actor)
    return issueLink(tx, admin, resetOf(operator))
  })

/** Nobody is shown this link. */
async function queueResetMail(tx: Transaction, account: Account, locale = account.locale) {
  const write = (link: Link) => resetLetter(locale, link)
  return (await issueLinkByMail(tx, null, { ...resetOf(account), locale }, write)).mail!
}

/** For support, who must not see the link. */
export async function mailResetToTeammate(caller: Caller, accountId: string) {
  if (!mailEnabled()) throw new Problem('no_mail_server', 'This service sends no mail. An admin can copy a reset link.')
  // Counted apart from what strangers ask for, which must not use these up.
  await resets.count(`${accountId} by an operator`)
  const mail = await withPartnerLock(caller.partnerId, async (tx) => {
    const { account } = await lockMembership(tx, caller.partnerId, accountId)
    await recordAudit(tx, caller, 'password.link_mailed', account.email)
    return queueResetMail(tx, account)
  })
  return tryLinkMail(mail)
}

async function mailResetLink(email: string, chosenLocale?: string) {
  const account = await db().account.findUnique({ where: { email } })
  if (account) await sendLeased(await transaction((tx) => queueResetMail(tx, account, chosenLocale)))
}

/** Earlier links stay good, so a stranger who asks for more takes nothing from the owner. */
export async function requestReset(email: string, chosenLocale?: string) {
  if (!mailEnabled()) return
  await resets.count(email, limitStrangers)
  // Not awaited: the time that it takes would tell whether the account exists.
  mailResetLink(email, chosenLocale).catch((error: unknown) =>
    runtime().log.warn({ err: error }, 'a reset link was not queued'),
  )
}
