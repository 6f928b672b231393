import ms from 'ms'
import { db, type Transaction } from '@/lib/system/database'
import type { SignIn } from '@/lib/system/generated/client'
import { randomId } from '@/lib/system/tokens'
import { spendCode, type CheckedCode } from './second-factor/check-code'

export const ACCOUNT_SIGN_IN_MS = ms('30d')
const LINK_SIGN_IN_MS = ms('8h')
const IDLE_MS = ms('7d')
const LONGEST_USER_AGENT = 300

/** A condition on sign-ins: neither expired nor left unused for too long. */
export const stillGood = () => ({ expiresAt: { gt: new Date() }, lastUsedAt: { gt: new Date(Date.now() - IDLE_MS) } })

/** An account, or a portal link's visitor. */
type Owner = { accountId: string } | ({ accountId: null } & Pick<SignIn, 'partnerId' | 'role' | 'linkName'>)

export interface Arrival {
  userAgent?: string
  checked?: CheckedCode | null
}

/** The one way in, so no account with a second factor is signed in without a code. Returns the sign-in's id. */
export async function startSignIn(tx: Transaction, owner: Owner, { userAgent, checked }: Arrival = {}) {
  if (owner.accountId) await spendCode(tx, owner.accountId, checked)
  const id = randomId('sin')
  const now = new Date()
  const expiresAt = new Date(now.getTime() + (owner.accountId ? ACCOUNT_SIGN_IN_MS : LINK_SIGN_IN_MS))
  await tx.signIn.create({
    data: {
      id,
      ...owner,
      userAgent: userAgent?.slice(0, LONGEST_USER_AGENT),
      createdAt: now,
      lastUsedAt: now,
      expiresAt,
    },
  })
  return id
}

export async function endSignIn(id: string) {
  await db().signIn.deleteMany({ where: { id } })
}
