import ms from 'ms'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { notFound } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { db, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { mailEnabled, sendMail } from '@/lib/people/mail/send-mail'
import { runtime } from '@/lib/system/runtime'
import { issueLink } from './issue-link'
import { resetLetter } from './letters'
import { countTry } from './throttle'

const issueResetLink = (tx: Transaction, { id, partnerId, email }: Account) =>
  issueLink(tx, { kind: 'reset', accountId: id, partnerId, email })

/** For the operator to copy. */
export const createResetLink = (caller: Caller, accountId: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const account = await tx.account.findUnique({ where: { id: accountId, partnerId: caller.partnerId } })
    if (!account) throw notFound('teammate', accountId)
    await recordAudit(tx, caller, 'password.link_made', account.email)
    return issueResetLink(tx, account)
  })

async function mailResetLink(email: string) {
  const account = await db().account.findUnique({ where: { email } })
  if (!account) return
  const { url } = await issueResetLink(db(), account)
  await sendMail(email, resetLetter(account.locale, url))
}

/** Earlier links stay good, so a stranger who asks for more takes nothing from the owner. */
export async function requestReset(email: string) {
  if (!mailEnabled()) return
  await countTry(`resets ${email}`, { tries: 3, windowMs: ms('1h') })
  // Not awaited: the time that it takes would tell whether the account exists.
  mailResetLink(email).catch((error: unknown) => runtime().log.warn({ err: error }, 'a reset link was not mailed'))
}
