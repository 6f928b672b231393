import { accountLimits } from '@/lib/contract/account-limits'
import { fieldProblem, isProblem } from '@/lib/contract/problem'
import { db, transaction, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { sharedRateLimit } from '@/lib/system/rate-limit'
import { runtime } from '@/lib/system/runtime'
import { announce } from '../announce'
import { lockAccounts } from '../store-account'
import { hashRecoveryCode } from './recovery-codes'
import { findTotpStep, isTotpCode } from './totp'

const { codeTries, codeWindowMinutes, codeTriesPerDay } = accountLimits
const DAY_SECONDS = 24 * 3600

const refusal = {
  code: 'too_many_codes',
  detail: `Too many wrong codes. An account gets ${codeTries} in ${codeWindowMinutes} minutes, and ${codeTriesPerDay} in a day.`,
} as const

/** With the short limit alone, a year of guessing would hit six digits. */
const tries = [
  sharedRateLimit({ name: 'codes', times: codeTries, seconds: codeWindowMinutes * 60, ...refusal }),
  sharedRateLimit({ name: 'codes in a day', times: codeTriesPerDay, seconds: DAY_SECONDS, ...refusal }),
]

const warnings = sharedRateLimit({ name: 'warnings of wrong codes', times: 1, seconds: DAY_SECONDS, ...refusal })

/** How the person got as far as the code. Each way has its own tries, so that a stolen password does not use up all. */
export type Way = 'password' | 'known browser' | 'reset link' | 'signed in'

/** A code that was right when it was checked. It counts only once `spendCode` has taken it. */
export type CheckedCode = { account: Account; secret: string } & ({ step: number } | { recoveryHash: string })

const codeRequired = () => fieldProblem('code_required', 'code', 'is required, since this account has a second factor')
const wrongCode = () => fieldProblem('wrong_code', 'code', 'is wrong')
const codeUsed = () => fieldProblem('code_used', 'code', 'was already used: wait for the next one')

async function countTry(account: Account, key: string) {
  try {
    for (const limit of tries) await limit.count(key)
  } catch (error) {
    if (isProblem(error) && (await warnings.allows(account.id))) {
      await transaction(async (tx) => {
        await lockAccounts(tx, [account.id])
        await announce(tx, account, 'second_factor.locked')
      })
    }
    throw error
  }
}

/** Judges a code against a secret as it is stored. Call it outside any transaction, whose rollback would undo the count. */
export async function tryCode(
  account: Account,
  { secret, lastStep = 0, recoveryHashes = [] }: { secret: string; lastStep?: number; recoveryHashes?: string[] },
  code: string,
  way: Way,
): Promise<CheckedCode> {
  // A new password or secret starts a new count, and a phone with a wrong clock leaves the recovery codes theirs.
  const key = `${account.passwordHash} ${secret} ${way} ${isTotpCode(code)}`
  await countTry(account, key)
  const step = findTotpStep(runtime().cipher.decrypt(secret), code, Date.now())
  const recoveryHash = hashRecoveryCode(code)
  if (step === null && !recoveryHashes.includes(recoveryHash)) throw wrongCode()
  if (step !== null && step <= lastStep) throw codeUsed()
  for (const limit of tries) await limit.forget(key)
  return { account, secret, ...(step === null ? { recoveryHash } : { step }) }
}

/** Null if the account has no second factor. */
export async function checkCode(account: Account, code: string | undefined, way: Way) {
  const factor = await db().secondFactor.findUnique({ where: { accountId: account.id } })
  if (!factor) return null
  if (!code) throw codeRequired()
  return tryCode(account, factor, code, way)
}

/** Refuses unless the account has no second factor, or this is the first use of its code. Of racing uses, one wins. */
export async function spendCode(tx: Transaction, accountId: string, checked?: CheckedCode | null) {
  if (checked?.account.id !== accountId) {
    if (await tx.secondFactor.count({ where: { accountId } })) throw codeRequired()
    return
  }
  const { account, secret } = checked
  if ('step' in checked) {
    const where = { accountId, secret, lastStep: { lt: checked.step } }
    const { count } = await tx.secondFactor.updateMany({ where, data: { lastStep: checked.step } })
    if (!count) throw codeUsed()
    return
  }
  const spent = await tx.$executeRaw`
    UPDATE second_factors SET recovery_hashes = array_remove(recovery_hashes, ${checked.recoveryHash})
    WHERE account_id = ${accountId} AND ${checked.recoveryHash} = ANY(recovery_hashes)`
  if (!spent) throw wrongCode()
  await announce(tx, account, 'second_factor.recovery_used')
}
