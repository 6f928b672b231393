import { fieldProblem } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'
import type { SessionNames } from '../ledger/ledger-rules'
import type { LessonState } from '../lessons/rules/lesson-state'

/** A session that has no entry: one that is open, whose charge can only grow, or that ended before the ledger came. */
async function findUnbooked(tx: Transaction, partnerId: string, id: string) {
  const row = await tx.lessonSession.findFirst({ where: { id, partnerId }, include: { lesson: true } })
  if (!row) throw fieldProblem('not_found', 'session_id', `this partner has no lesson session "${id}"`)
  if (row.endedAt) return { ...row, seconds: null }
  return { ...row, seconds: -((row.lesson.state as LessonState).session?.chargedSeconds ?? 0) }
}

const CHARGE_UNKNOWN =
  'this session ended before the ledger, so its charge is not on record. Send the adjustment without session_id'

/**
 * Counts an adjustment toward a session's refunds, and returns the names for its entry.
 * 409 if they would come to more than it was charged. The partner must be locked.
 */
export async function refundSession(tx: Transaction, partnerId: string, sessionId: string, seconds: number) {
  const entries = (await tx.ledgerEntry.findMany({ where: { sessionId } })).filter((one) => one.partnerId === partnerId)
  const session = entries.find(({ kind }) => kind === 'lesson') ?? (await findUnbooked(tx, partnerId, sessionId))
  const charged = Math.abs(Number(session.seconds))
  const refunded = entries.reduce((sum, entry) => sum + (entry.kind === 'adjustment' ? Number(entry.seconds) : 0), 0)
  if (refunded + seconds > charged) {
    if (session.seconds === null) throw fieldProblem('refund_too_large', 'session_id', CHARGE_UNKNOWN)
    const detail = `would refund more than the session was charged: ${charged} seconds, with ${refunded} refunded so far`
    throw fieldProblem('refund_too_large', 'seconds', detail)
  }
  await tx.lessonSession.updateMany({ where: { id: sessionId }, data: { refundedSeconds: refunded + seconds } })
  return { sessionId, lessonId: session.lessonId!, externalId: session.externalId } satisfies SessionNames
}
