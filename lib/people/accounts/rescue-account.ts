import { notFound } from '@/lib/contract/problem'
import type { Actor } from '@/lib/partners/record-audit'
import { transaction, type Transaction } from '@/lib/system/database'
import { recordForAccount } from './account-audit'
import type { SignIn } from './find-sign-in'
import { confirmPermission, refuseOwnAccount } from './permissions'
import { reauthenticated, type Credentials } from './reauthenticate'
import { clearSecondFactor } from './second-factor/manage'
import { lockAccounts } from './store-account'

// What an admin does for someone whose phone is lost, or whose account is in the wrong hands.

interface Admin {
  actor: Actor
  signIn: SignIn
}

async function lockOther(tx: Transaction, { signIn }: Admin, id: string) {
  refuseOwnAccount(signIn, id)
  await lockAccounts(tx, [id])
  await confirmPermission(signIn, 'accounts.manage')
  const account = await tx.account.findUnique({ where: { id } })
  if (!account) throw notFound('account', id)
  return account
}

export const clearLostFactor = (admin: Admin, accountId: string, credentials: Credentials) =>
  reauthenticated(admin.signIn, credentials, async (tx) =>
    clearSecondFactor(tx, await lockOther(tx, admin, accountId), admin.actor),
  )

export const signOutEverywhere = (admin: Admin, accountId: string) =>
  transaction(async (tx) => {
    const account = await lockOther(tx, admin, accountId)
    await tx.signIn.deleteMany({ where: { accountId } })
    await recordForAccount(tx, account, 'sign_ins.ended', admin.actor)
  })
