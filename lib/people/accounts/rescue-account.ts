import { notFound, Problem } from '@/lib/contract/problem'
import type { Actor } from '@/lib/partners/record-audit'
import { db, transaction } from '@/lib/system/database'
import { recordForAccount } from './account-audit'
import type { SignIn } from './find-sign-in'
import { reauthenticated, type Credentials } from './reauthenticate'
import { clearSecondFactor } from './second-factor/manage'

// What an admin does for someone whose phone is lost, or whose account is in the wrong hands.

interface Admin {
  actor: Actor
  signIn: SignIn
}

async function findOther({ signIn }: Admin, id: string) {
  if (id === signIn.accountId) throw new Problem('forbidden', 'Manage your own account under /account.')
  const account = await db().account.findUnique({ where: { id } })
  if (!account) throw notFound('account', id)
  return account
}

export async function clearLostFactor(admin: Admin, accountId: string, credentials: Credentials) {
  const account = await findOther(admin, accountId)
  await reauthenticated(admin.signIn, credentials, (tx) => clearSecondFactor(tx, account, admin.actor))
}

export async function signOutEverywhere(admin: Admin, accountId: string) {
  const account = await findOther(admin, accountId)
  await transaction(async (tx) => {
    await tx.signIn.deleteMany({ where: { accountId } })
    await recordForAccount(tx, account, 'sign_ins.ended', admin.actor)
  })
}
