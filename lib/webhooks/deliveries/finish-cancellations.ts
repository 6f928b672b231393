import { db, type Transaction } from '@/lib/system/database'
import type { Delivery } from '@/lib/system/generated/client'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { roundRobin } from '@/lib/system/round-robin'

/** Returns the `part` that cancels what a deleted endpoint was still owed. */
export function cancellationOf(endpointId: string) {
  const sized = createPartSizer()
  // A part starts where the last ended, and not among its dead rows. The time is text, to keep its microseconds.
  let from = { due: '-infinity', id: 0n }

  async function cancelNext(tx: Transaction, limit: number) {
    const [last] = await tx.$queryRaw<(typeof from & { cancelled: number })[]>`
      WITH next AS MATERIALIZED (
        SELECT ctid, next_attempt_at, id FROM deliveries
        WHERE endpoint_id = ${endpointId} AND next_attempt_at IS NOT NULL
          AND (next_attempt_at, id) > (${from.due}::text::timestamptz, ${from.id})
        ORDER BY next_attempt_at, id LIMIT ${limit}
      ), cancelled AS (
        UPDATE deliveries SET status = 'cancelled', next_attempt_at = NULL WHERE ctid = ANY(ARRAY(SELECT ctid FROM next))
      )
      SELECT next_attempt_at::text AS due, id, (count(*) OVER ())::int AS cancelled
      FROM next ORDER BY next_attempt_at DESC, id DESC LIMIT 1`
    from = last ?? from
    return last?.cancelled === limit
  }

  return () =>
    partTransaction(async (tx) => {
      // Keeps two instances apart. Nothing else changes these deliveries, so no publish or attempt waits for this.
      if (!(await tx.$executeRaw`SELECT FROM cancellations WHERE endpoint_id = ${endpointId} FOR UPDATE`)) return false
      const more = await sized((limit) => cancelNext(tx, limit))
      if (!more) await tx.cancellation.delete({ where: { endpointId } })
      return more
    })
}

/** The deleted endpoints, of one partner or of all, whose pending deliveries are to be read as cancelled. */
export async function findCancelling(partnerId?: string) {
  return (await db().cancellation.findMany({ where: { partnerId } })).map(({ endpointId }) => endpointId)
}

/** A deleted endpoint's delivery, as it will be once the job has reached it. */
export const asCancelled = <Row extends Delivery>(row: Row): Row =>
  row.status === 'pending' ? { ...row, status: 'cancelled', nextAttemptAt: null } : row

export const finishCancellations = (signal: AbortSignal) => roundRobin(findCancelling, cancellationOf, signal)
