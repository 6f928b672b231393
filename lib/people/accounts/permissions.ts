import type { Permission } from '@/lib/contract/permissions'
import { Problem } from '@/lib/contract/problem'
import { requirePermission } from '@/lib/partners/require-permission'
import { findSignInById, roleIn, type SignIn } from './find-sign-in'

/** For a route whose permission only an account can hold. */
export function requireAccount(signIn: SignIn | null) {
  if (!signIn?.accountId) throw new Problem('forbidden', 'This needs a person who has signed in with a password.')
  return { ...signIn, accountId: signIn.accountId, email: signIn.email! }
}

/**
 * Asks again, under the lock that changes of role take, before a role is given or taken. Else a request begun just
 * before its sender's demotion could undo that. Without a partner, it asks about the operator's role.
 * Returns the sign-in as it is now.
 */
export async function confirmPermission(signIn: SignIn | null, permission: Permission, partnerId?: string) {
  if (!signIn?.accountId) return signIn
  const now = await findSignInById(signIn.id)
  requirePermission(now && (partnerId ? roleIn(now, partnerId) : now.operatorRole), permission)
  return now
}

/** An admin's powers over accounts are for other people's. On their own, a cookie would stand in for the password. */
export function refuseOwnAccount(admin: SignIn | null, accountId: string) {
  if (accountId === admin?.accountId) throw new Problem('forbidden', 'Manage your own account under /account.')
}
