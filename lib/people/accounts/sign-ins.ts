import ms from 'ms'
import { db, type Transaction } from '@/lib/system/database'
import type { SignIn } from '@/lib/system/generated/client'
import { randomId } from '@/lib/system/tokens'

export const ACCOUNT_SIGN_IN_MS = ms('30d')
const LINK_SIGN_IN_MS = ms('8h')

/** An account, or a portal link's visitor. */
type Owner = { accountId: string } | ({ accountId: null } & Pick<SignIn, 'partnerId' | 'role' | 'linkName'>)

/** Returns the sign-in's id. */
export async function startSignIn(tx: Transaction, owner: Owner) {
  const id = randomId('sin')
  const expiresAt = new Date(Date.now() + (owner.accountId ? ACCOUNT_SIGN_IN_MS : LINK_SIGN_IN_MS))
  await tx.signIn.create({ data: { id, ...owner, expiresAt } })
  return id
}

export async function endSignIn(id: string) {
  await db().signIn.deleteMany({ where: { id } })
}
