import { formatTime } from '@/lib/contract/fields'
import { Problem } from '@/lib/contract/problem'
import type { Actor } from '@/lib/partners/record-audit'
import { db, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { announce } from '../announce'
import type { SignIn } from '../find-sign-in'
import { requireAccount } from '../permissions'
import { reauthenticated, type Credentials } from '../reauthenticate'
import { isRequiredOf } from './policy'
import { newRecoveryCodes } from './recovery-codes'

const noFactor = () => new Problem('not_found', 'This account has no second factor.')

export async function getSecondFactor(signIn: SignIn) {
  const factor = await db().secondFactor.findUnique({ where: { accountId: requireAccount(signIn).accountId } })
  return {
    added_at: formatTime(factor?.createdAt ?? null),
    recovery_codes_left: factor?.recoveryHashes.length ?? 0,
    required: signIn.lacksSecondFactor ?? (await isRequiredOf(signIn)),
  }
}

export const renewRecoveryCodes = (signIn: SignIn, credentials: Credentials) =>
  reauthenticated(signIn, credentials, async (tx, account) => {
    const { shown, hashes } = newRecoveryCodes()
    const where = { accountId: account.id }
    if (!(await tx.secondFactor.updateMany({ where, data: { recoveryHashes: hashes } })).count) throw noFactor()
    await announce(tx, account, 'second_factor.codes_renewed')
    return { recovery_codes: shown }
  })

export const removeSecondFactor = (signIn: SignIn, credentials: Credentials) =>
  reauthenticated(signIn, credentials, async (tx, account) => {
    if (await isRequiredOf(account))
      throw new Problem('forbidden', 'Operators must have a second factor. You may replace yours.')
    if (!(await tx.secondFactor.deleteMany({ where: { accountId: account.id } })).count) throw noFactor()
    await announce(tx, account, 'second_factor.removed')
  })

/** For a lost phone, which may itself be signed in. An account with no second factor is left alone. */
export async function clearSecondFactor(tx: Transaction, account: Account, actor: Actor) {
  const where = { accountId: account.id }
  if (!(await tx.secondFactor.deleteMany({ where })).count) return
  await tx.signIn.deleteMany({ where })
  await announce(tx, account, 'second_factor.cleared', actor)
}
