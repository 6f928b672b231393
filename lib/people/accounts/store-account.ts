import { Problem } from '@/lib/contract/problem'
import { publicIdOf } from '@/lib/partners/public-id'
import type { Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { randomId } from '@/lib/system/tokens'
import { withdrawInvitations } from './withdraw-invitations'

export const accountExists = (partnerId?: string | null) =>
  new Problem(
    'account_exists',
    `email: this address already has an account${partnerId ? `, with partner "${publicIdOf(partnerId)}"` : ''}.`,
  )

export async function createAccount(tx: Transaction, account: Omit<Account, 'id' | 'createdAt'>) {
  const [created] = await tx.account.createManyAndReturn({
    data: { ...account, id: randomId('acc') },
    skipDuplicates: true,
  })
  if (!created) throw accountExists()
  return created
}

/** Keeps the language that the person has chosen, if they have, for their mail. */
export async function rememberLocale(tx: Transaction, accountId: string, locale: string | undefined) {
  if (locale) await tx.account.updateMany({ where: { id: accountId }, data: { locale } })
}

/** Whoever knew the old password loses what it gave them: other sign-ins, reset links and open invitations. */
export async function replacePassword(tx: Transaction, accountId: string, passwordHash: string, keptSignIn?: string) {
  const account = await tx.account.update({ where: { id: accountId }, data: { passwordHash } })
  await tx.signIn.deleteMany({ where: { accountId, id: { not: keptSignIn } } })
  await withdrawInvitations(tx, { kind: account.partnerId ? 'member' : 'operator', name: account.email }, accountId)
  await tx.oneTimeLink.deleteMany({ where: { accountId } })
  return account
}
