import { accountLimits } from '@/lib/contract/account-limits'
import { fieldProblem } from '@/lib/contract/problem'
import { db, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { instanceRateLimit, sharedRateLimit } from '@/lib/system/rate-limit'
import { hash, verify } from './password-hash'

const passwordTries = sharedRateLimit({
  name: 'password',
  times: accountLimits.passwordTries,
  seconds: accountLimits.passwordWindowMinutes * 60,
  detail: `Too many tries. An address gets ${accountLimits.passwordTries} in ${accountLimits.passwordWindowMinutes} minutes.`,
})

/** A hash is dear by design, so guesses spread over many addresses must not take the CPU from deliveries. */
const limitStrangers = instanceRateLimit({
  name: 'password hashes',
  times: accountLimits.strangersPerSecond,
  seconds: 1,
  code: 'unavailable',
  detail: 'Too many people are signing in. Try again shortly.',
})

const wrongPassword = () => fieldProblem('wrong_password', 'password', 'is wrong')

/**
 * Returns the account. An address with no account costs the same time and tries, and gets the same refusal.
 * Tries are counted apart for each `guesser`, so strangers, who share one count, cannot use up the owner's.
 */
export async function checkPassword(email: string, password: string, guesser: string | null) {
  const tries = `${email} ${guesser}`
  await passwordTries.count(tries, guesser ? undefined : limitStrangers)
  const account = await db().account.findUnique({ where: { email } })
  const right = await (account ? verify(account.passwordHash, password) : hash(password))
  if (!account || !right) throw wrongPassword()
  await passwordTries.forget(tries)
  return account
}

/** Locks a checked account, and refuses if its password has been changed since the check. */
export async function holdPassword(tx: Transaction, { id, passwordHash }: Account) {
  const held = await tx.$executeRaw`
    SELECT 1 FROM accounts WHERE id = ${id} AND password_hash = ${passwordHash} FOR NO KEY UPDATE`
  if (!held) throw wrongPassword()
}
