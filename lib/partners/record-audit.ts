import type { AuditEntry } from '@/lib/contract/operations/audit'
import type { Transaction } from '@/lib/system/database'

export type Actor = AuditEntry['actor']

/** A partner, and who acts for it. */
export interface Caller {
  partnerId: string
  actor: Actor
}

export const auditRow = (
  { partnerId, actor }: Caller,
  action: AuditEntry['action'],
  target: string,
  fields: string[] = [],
) => ({ partnerId, actorKind: actor.kind, actorName: actor.name, action, target, fields })

/** Writes in the caller's transaction, so that no change goes unrecorded. */
export async function recordAudit(tx: Transaction, ...entry: Parameters<typeof auditRow>) {
  await tx.auditEntry.create({ data: auditRow(...entry) })
}
