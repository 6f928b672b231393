import { PLATFORM_ID } from '@/lib/contract/event-types'
import type { AuditEntry } from '@/lib/contract/operations/audit'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { auditRow, type Actor } from '@/lib/partners/record-audit'
import type { Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'

type Person = Pick<Account, 'id' | 'email' | 'operatorRole'>

/**
 * Says what was done to an account in the log of each of its partners, and of the platform if it is an operator.
 * No entry names another partner. The actor is by default the person. Needs the account's lock.
 */
export async function recordForAccount(tx: Transaction, account: Person, action: AuditEntry['action'], actor?: Actor) {
  const { id, email, operatorRole } = account
  const memberships = await tx.membership.findMany({ where: { accountId: id } })
  const row = (partnerId: string, kind: Actor['kind']) =>
    auditRow({ partnerId, actor: actor ?? { kind, name: email } }, action, email)
  const data = memberships.map(({ partnerId }) => row(partnerId, 'member'))
  if (operatorRole) data.push(row(await requireReceiverId(PLATFORM_ID), 'operator'))
  await tx.auditEntry.createMany({ data })
}
