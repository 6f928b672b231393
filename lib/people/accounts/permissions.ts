import { Problem } from '@/lib/contract/problem'
import type { SignIn } from './find-sign-in'

/** An API key is refused as a portal link is, since whoever holds such a link can make a key. */
export function requireAccount(signIn: SignIn | null) {
  if (!signIn?.accountId) throw new Problem('forbidden', 'This needs a person who has signed in with a password.')
  return { ...signIn, accountId: signIn.accountId, email: signIn.email! }
}

export function requireOperatorAccount(signIn: SignIn | null) {
  if (signIn?.kind !== 'operator') throw new Problem('forbidden', 'Only the signed-in operator may do this.')
  return requireAccount(signIn)
}
