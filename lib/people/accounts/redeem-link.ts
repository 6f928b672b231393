import { accountLimits } from '@/lib/contract/account-limits'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { fieldProblem } from '@/lib/contract/problem'
import { lockPartners } from '@/lib/partners/lock-partners'
import { recordAboutPartners } from '@/lib/partners/operator-audit'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { db, transaction, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { instanceRateLimit } from '@/lib/system/rate-limit'
import { joinWithNewAccount } from './accept-invitation'
import { recordForAccount } from './account-audit'
import { announce } from './announce'
import { findLink, linkInvalid, OPERATOR_LINKS_SPENT, spendLink, type StoredLink } from './find-link'
import { hashNewPassword } from './hash-new-password'
import { checkCode } from './second-factor/check-code'
import { clearSecondFactor } from './second-factor/manage'
import { startSignIn } from './sign-ins'
import { createAccount, lockAccountByEmail, lockAccounts, rememberLocale, replacePassword } from './store-account'

type Choices = Pick<Account, 'passwordHash' | 'locale'>

/** Each try costs a hash, and a refusal leaves the link good for another. */
const limitTries = instanceRateLimit({
  name: 'tries of a link',
  times: accountLimits.linkTriesPerMinute,
  seconds: 60,
  detail: `A link can be tried ${accountLimits.linkTriesPerMinute} times a minute.`,
})

function required(field: string, value: string | undefined) {
  if (!value) throw fieldProblem('invalid_request', field, 'is required')
  return value
}

async function resetPassword(tx: Transaction, accountId: string, { passwordHash }: Choices) {
  const account = await replacePassword(tx, accountId, passwordHash)
  await announce(tx, account, 'password.reset')
  return account
}

/** Resets the password and second factor of the operator who has this address, or else adds an admin. No other operator is touched. */
async function setOperator(tx: Transaction, issuedAt: number, email: string, choices: Choices) {
  await lockPartners(tx, [await requireReceiverId(PLATFORM_ID)])
  const spent = await tx.$executeRaw`
    INSERT INTO system_values VALUES (${OPERATOR_LINKS_SPENT}, ${String(Math.max(issuedAt, Date.now()))})
    ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE system_values.value::bigint < ${issuedAt}`
  if (!spent) throw linkInvalid()
  const holder = await lockAccountByEmail(tx, email)
  if (holder?.operatorRole) {
    await clearSecondFactor(tx, holder, { kind: 'operator', name: 'reset-operator' })
    return resetPassword(tx, holder.id, choices)
  }
  const { id } = await createAccount(tx, { ...choices, email, proved: true })
  const admin = await tx.account.update({ where: { id }, data: { operatorRole: 'admin' } })
  await tx.oneTimeLink.deleteMany({ where: { kind: 'invitation', partnerId: null, email } })
  await recordForAccount(tx, admin, 'operator.set_up')
  return admin
}

/** A reset link is mailed or an admin's, so it proves the address. The account keeps its roles. */
async function redeemReset(tx: Transaction, link: StoredLink, choices: Choices) {
  const id = link.accountId!
  await lockAccounts(tx, [id])
  await spendLink(tx, link)
  await tx.account.update({ where: { id }, data: { proved: true } })
  return resetPassword(tx, id, choices)
}

async function redeemPortalLink(tx: Transaction, link: StoredLink) {
  const partnerId = link.partnerId!
  await lockPartners(tx, [partnerId])
  await spendLink(tx, link)
  // This entry outlasts the partner, and so leaves out the visitor's name.
  await recordAboutPartners(tx, { kind: 'link', name: '' }, 'portal_link.used', [partnerId])
  return startSignIn(tx, { accountId: null, partnerId, role: link.role, linkName: link.name })
}

interface Redemption {
  token: string
  /** For every kind but a portal link. */
  password?: string
  /** For the operator's link. */
  email?: string
  /** For a reset of an account that has a second factor. */
  code?: string
  userAgent?: string
  /** The page's language, which may be only the browser's default. */
  locale: string
  chosenLocale?: string
}

/** Uses the link up and returns the id of a new sign-in. A refusal leaves the link as it was. */
export async function redeemLink({ token, password, email, code, userAgent, locale, chosenLocale }: Redemption) {
  const link = await findLink(db(), token)
  if (link.kind === 'portal') return transaction((tx) => redeemPortalLink(tx, link))
  const stored = link.kind === 'operator' ? undefined : link
  await limitTries(token)
  const account = link.kind === 'reset' ? await db().account.findUnique({ where: { id: link.accountId! } }) : null
  const address = account?.email ?? stored?.email ?? (link.kind === 'operator' ? required('email', email) : '')
  const passwordHash = await hashNewPassword(required('password', password), address)
  const choices = { passwordHash, locale: stored?.locale ?? locale }
  const checked = account && (await checkCode(account, code, 'reset link'))
  return transaction(async (tx) => {
    const { id } =
      link.kind === 'operator'
        ? await setOperator(tx, link.issuedAt, address, choices)
        : await (link.kind === 'reset' ? redeemReset : joinWithNewAccount)(tx, link, choices)
    await rememberLocale(tx, id, chosenLocale)
    return startSignIn(tx, { accountId: id }, { userAgent, checked })
  })
}
