import { notFound, Problem } from '@/lib/contract/problem'
import type { Caller } from '@/lib/partners/record-audit'
import type { Transaction } from '@/lib/system/database'
import type { Membership } from '@/lib/system/generated/client'
import { eraseUnusedAccounts, lockAccounts } from './store-account'

/** Needs the partner's lock. */
export async function lockMembership(tx: Transaction, partnerId: string, accountId: string) {
  // Not the account's lock alone, which a stranger to it must not be able to take.
  if (await tx.membership.count({ where: { partnerId, accountId } })) await lockAccounts(tx, [accountId])
  const membership = await tx.membership.findFirst({ where: { partnerId, accountId }, include: { account: true } })
  if (!membership) throw notFound('teammate', accountId)
  return membership
}

/** A team cannot leave itself with no owner. Those who can give it a new one may. */
export async function keepAnOwner(tx: Transaction, { partnerId, actor }: Caller, leaving: Membership) {
  if (leaving.role !== 'owner' || actor.kind !== 'member') return
  if ((await tx.membership.count({ where: { partnerId, role: 'owner' } })) > 1) return
  throw new Problem('last_owner', 'This is the last owner. Make someone else an owner first, or ask an operator.')
}

/** Ends a partner's whole team. An account that has another role keeps it, and stays signed in. */
export async function eraseTeam(tx: Transaction, partnerId: string) {
  const ids = (await tx.membership.findMany({ where: { partnerId } })).map(({ accountId }) => accountId)
  await lockAccounts(tx, ids)
  await tx.membership.deleteMany({ where: { partnerId } })
  await eraseUnusedAccounts(tx, ids)
}
