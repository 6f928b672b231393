import { recordAudit } from '@/lib/partners/record-audit'
import { fieldProblem } from '@/lib/contract/problem'
import { lockPartners } from '@/lib/partners/lock-partners'
import { recordAboutPartners } from '@/lib/partners/operator-audit'
import { db, transaction, type Transaction } from '@/lib/system/database'
import type { Account, OneTimeLink } from '@/lib/system/generated/client'
import { findLink, findOperator, linkInvalid, OPERATOR_LINKS_SPENT } from './find-link'
import { hash } from './password-hash'
import { startSignIn } from './sign-ins'
import { accountExists, createAccount, rememberLocale, replacePassword } from './store-account'

type Choices = Pick<Account, 'passwordHash' | 'locale'>

function required(field: string, value: string | undefined) {
  if (!value) throw fieldProblem('invalid_request', field, 'is required')
  return value
}

async function spend(tx: Transaction, { id, partnerId }: OneTimeLink) {
  if (partnerId) await lockPartners(tx, [partnerId])
  const { count } = await tx.oneTimeLink.deleteMany({ where: { id } })
  if (!count) throw linkInvalid()
}

async function setOperator(tx: Transaction, issuedAt: number, email: string, choices: Choices) {
  const spent = await tx.$executeRaw`
    INSERT INTO system_values VALUES (${OPERATOR_LINKS_SPENT}, ${String(Math.max(issuedAt, Date.now()))})
    ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE system_values.value::bigint < ${issuedAt}`
  if (!spent) throw linkInvalid()
  const operator = await findOperator(tx)
  if (!operator) return createAccount(tx, { ...choices, email, partnerId: null })
  if (await tx.account.count({ where: { email, id: { not: operator.id } } })) throw accountExists()
  await tx.account.update({ where: { id: operator.id }, data: { email } })
  return replacePassword(tx, operator.id, choices.passwordHash)
}

async function setPassword(tx: Transaction, link: OneTimeLink, choices: Choices) {
  await spend(tx, link)
  const { partnerId } = link
  const joins = link.kind === 'invitation'
  const account = joins
    ? await createAccount(tx, { ...choices, email: link.email!, partnerId })
    : await replacePassword(tx, link.accountId!, choices.passwordHash)
  if (partnerId) {
    const caller = { partnerId, actor: { kind: 'member', name: account.email } } as const
    await recordAudit(tx, caller, joins ? 'teammate.joined' : 'password.reset', account.email)
  }
  return account
}

interface Redemption {
  token: string
  /** For every kind but a portal link. */
  password?: string
  /** For the operator's link. */
  email?: string
  /** The page's language, which may be only the browser's default. */
  locale: string
  chosenLocale?: string
}

/** Uses the link up and returns the id of a new sign-in. A refusal leaves the link as it was. */
export async function redeemLink({ token, password, email, locale, chosenLocale }: Redemption) {
  const link = await findLink(db(), token)
  if (link.kind === 'portal') {
    return transaction(async (tx) => {
      await spend(tx, link)
      await recordAboutPartners(tx, { kind: 'link', name: '' }, 'portal_link.used', [link.partnerId!])
      return startSignIn(tx, { accountId: null, partnerId: link.partnerId })
    })
  }
  const choices = { passwordHash: await hash(required('password', password)), locale: link.locale ?? locale }
  return transaction(async (tx) => {
    const { id, partnerId } =
      link.kind === 'operator'
        ? await setOperator(tx, link.issuedAt, required('email', email), choices)
        : await setPassword(tx, link, choices)
    await rememberLocale(tx, id, chosenLocale)
    return startSignIn(tx, { accountId: id, partnerId })
  })
}
