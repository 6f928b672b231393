import type { LedgerEntry } from '@/lib/contract/ledger'
import { may, type Role } from '@/lib/contract/permissions'

/** An entry names the operator or the key that made it. A role that sees nobody's name gets only their kind. */
export const hideNamesFrom =
  (role: Role) =>
  (entry: LedgerEntry): LedgerEntry =>
    entry.kind === 'lesson' || !entry.actor || may(role, 'lessons.read')
      ? entry
      : { ...entry, actor: { kind: entry.actor.kind, name: '' } }
