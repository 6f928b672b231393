import { hash, verify } from '@node-rs/argon2'
import { RateLimiterMemory } from 'rate-limiter-flexible'
import { accountLimits } from '@/lib/contract/account-limits'
import { fieldProblem, Problem } from '@/lib/contract/problem'
import { db, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { perProcess } from '@/lib/system/runtime'
import { countTry, forgetTries } from './throttle'

const allowance = { tries: accountLimits.passwordTries, windowMs: accountLimits.passwordWindowMinutes * 60_000 }

const strangersHashes = perProcess('password hashes', () => new RateLimiterMemory({ points: 30, duration: 1 }))

/** A hash is dear by design, so guesses spread over many addresses must not take the CPU from deliveries. */
const limitStrangers = () =>
  strangersHashes()
    .consume('all')
    .catch(() => {
      throw new Problem('unavailable', 'Too many people are signing in. Try again shortly.', { retryAfterSeconds: 1 })
    })

const wrongPassword = () => fieldProblem('wrong_password', 'password', 'is wrong')

/**
 * Returns the account. An address with no account costs the same time and tries, and gets the same refusal.
 * Tries are counted apart for each `guesser`, so strangers, who share one count, cannot use up the owner's.
 */
export async function checkPassword(email: string, password: string, guesser: string | null) {
  const tries = `password ${email} ${guesser}`
  await countTry(tries, allowance)
  if (!guesser) await limitStrangers()
  const account = await db().account.findUnique({ where: { email } })
  const right = await (account ? verify(account.passwordHash, password) : hash(password))
  if (!account || !right) throw wrongPassword()
  await forgetTries(tries)
  return account
}

/** Locks a checked account, and refuses if its password has been changed since the check. */
export async function holdPassword(tx: Transaction, { id, passwordHash }: Account) {
  const held = await tx.$executeRaw`
    SELECT 1 FROM accounts WHERE id = ${id} AND password_hash = ${passwordHash} FOR NO KEY UPDATE`
  if (!held) throw wrongPassword()
}
