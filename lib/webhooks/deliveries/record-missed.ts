import type { SqlTransaction } from '@/lib/system/database'
import type { Recorded } from './record-attempts'

/** A test that is given up loses no event. */
export const isMissed = ({ gaveUp, test }: Recorded) => gaveUp && !test

/** Enters the events that were just given up in the index of missed ones. Most commits have none, and pay nothing. */
export async function recordMissed(tx: SqlTransaction, recorded: Recorded[]) {
  const ids = recorded.filter(isMissed).map(({ deliveryId }) => deliveryId)
  if (!ids.length) return
  await tx.$executeRaw`
    UPDATE deliveries delivery
    SET missed_type = (SELECT type FROM events WHERE partner_id = delivery.partner_id AND id = delivery.event_id)
    WHERE id = ANY(${ids}::bigint[])`
}
