import { Problem } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { randomId } from '@/lib/system/tokens'
import { recordForAccount } from './account-audit'
import { withdrawLinks } from './withdraw-links'

export const accountExists = () =>
  new Problem('account_exists', 'email: this address already has an account. Sign in to it, and then accept.')

/** Whatever changes an account's roles takes this lock: after any partner's, and before any link's. */
export async function lockAccounts(tx: Transaction, ids: string[]) {
  await tx.$executeRaw`SELECT FROM accounts WHERE id = ANY(${ids}::text[]) ORDER BY id FOR NO KEY UPDATE`
}

export async function lockAccountByEmail(tx: Transaction, email: string) {
  await tx.$executeRaw`SELECT FROM accounts WHERE email = ${email} FOR NO KEY UPDATE`
  return tx.account.findUnique({ where: { email } })
}

/** Whoever holds an unproved account may be a stranger to its address, so nothing of theirs is passed on. */
async function giveWay(tx: Transaction, holder: Account) {
  await withdrawLinks(tx, holder)
  await recordForAccount(tx, holder, 'teammate.displaced')
  await tx.account.delete({ where: { id: holder.id } })
}

type NewAccount = Pick<Account, 'email' | 'passwordHash' | 'locale' | 'proved'>

/** It never touches a proved account, and replaces an unproved one only with proof of the address. */
export async function createAccount(tx: Transaction, account: NewAccount) {
  const holder = await lockAccountByEmail(tx, account.email)
  if (holder && !holder.proved && account.proved) await giveWay(tx, holder)
  const [created] = await tx.account.createManyAndReturn({
    data: { ...account, id: randomId('acc') },
    skipDuplicates: true,
  })
  if (!created) throw accountExists()
  return created
}

/** Erases those of these locked accounts that have no role left. */
export const eraseUnusedAccounts = (tx: Transaction, ids: string[]) =>
  tx.account.deleteMany({ where: { id: { in: ids }, operatorRole: null, memberships: { none: {} } } })

/** Keeps the language that the person has chosen, if they have, for their mail. */
export async function rememberLocale(tx: Transaction, accountId: string, locale: string | undefined) {
  if (locale) await tx.account.updateMany({ where: { id: accountId }, data: { locale } })
}

/** Whoever knew the old password loses what it gave them: other sign-ins, reset links and the links that they made. */
export async function replacePassword(tx: Transaction, accountId: string, passwordHash: string, keptSignIn?: string) {
  const account = await tx.account.update({ where: { id: accountId }, data: { passwordHash } })
  await tx.signIn.deleteMany({ where: { accountId, id: { not: keptSignIn } } })
  await withdrawLinks(tx, account)
  await tx.oneTimeLink.deleteMany({ where: { accountId } })
  return account
}
