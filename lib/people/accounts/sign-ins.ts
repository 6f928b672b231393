import ms from 'ms'
import { db, type Transaction } from '@/lib/system/database'
import { randomId } from '@/lib/system/tokens'

export const ACCOUNT_SIGN_IN_MS = ms('30d')
const LINK_SIGN_IN_MS = ms('8h')

/** Returns the sign-in's id. */
export async function startSignIn(tx: Transaction, owner: { accountId: string | null; partnerId: string | null }) {
  const id = randomId('sin')
  const expiresAt = new Date(Date.now() + (owner.accountId ? ACCOUNT_SIGN_IN_MS : LINK_SIGN_IN_MS))
  await tx.signIn.create({ data: { id, ...owner, expiresAt } })
  return id
}

export async function endSignIn(id: string) {
  await db().signIn.deleteMany({ where: { id } })
}
