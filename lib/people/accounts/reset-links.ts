import { accountLimits } from '@/lib/contract/account-limits'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { notFound } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { db, transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { sendLeased } from '@/lib/people/mail/mail-queue'
import { mailEnabled } from '@/lib/people/mail/send-mail'
import { instanceRateLimit, sharedRateLimit } from '@/lib/system/rate-limit'
import { runtime } from '@/lib/system/runtime'
import { issueLink, issueLinkByMail } from './issue-link'
import { resetLetter } from './letters'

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

const resetOf = ({ id, partnerId, email }: Account) => ({ kind: 'reset', accountId: id, partnerId, email }) as const

/** For the operator to copy. */
export const createResetLink = (caller: Caller, accountId: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const account = await tx.account.findUnique({ where: { id: accountId, partnerId: caller.partnerId } })
    if (!account) throw notFound('teammate', accountId)
    await recordAudit(tx, caller, 'password.link_made', account.email)
    return issueLink(tx, resetOf(account))
  })

async function mailResetLink(email: string, chosenLocale?: string) {
  const account = await db().account.findUnique({ where: { email } })
  if (!account) return
  const locale = chosenLocale ?? account.locale
  const { mail } = await transaction((tx) =>
    issueLinkByMail(tx, { ...resetOf(account), locale }, (link) => resetLetter(locale, link)),
  )
  if (mail) await sendLeased(mail)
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
