import { fieldProblem } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'

export interface KeyedChange {
  kind: 'top_up' | 'adjustment'
  seconds: number
  reference: string
  reason?: string | null
  sessionId?: string | null
}

async function findByKey(tx: Transaction, partnerId: string, key: string) {
  const entry = await tx.ledgerEntry.findFirst({ where: { partnerId, referenceKey: key } })
  if (entry) return entry
  const topUp = await tx.topUp.findFirst({ where: { partnerId, idempotencyKey: key } })
  return topUp && { kind: 'top_up', seconds: topUp.seconds, reason: null, sessionId: null }
}

/** Whether this very change has been made already. 409 if its key was used for another. The partner must be locked. */
export async function repeatsEarlierChange(tx: Transaction, partnerId: string, change: KeyedChange) {
  const first = await findByKey(tx, partnerId, searchKey(change.reference))
  if (!first) return false
  const difference =
    (first.kind !== change.kind && (first.kind === 'top_up' ? 'for a top-up' : 'for an adjustment')) ||
    (Number(first.seconds) !== change.seconds && `to add ${first.seconds} seconds`) ||
    (first.sessionId !== (change.sessionId ?? null) && 'with another session_id') ||
    (first.reason !== (change.reason ?? null) && 'with another reason')
  if (difference) throw fieldProblem('idempotency_conflict', 'idempotency_key', `was already used ${difference}`)
  return true
}
