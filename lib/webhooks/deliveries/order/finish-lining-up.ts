import { indexedRead } from '@/lib/system/database'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { roundRobin } from '@/lib/system/round-robin'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import { lockEndpoints } from '../lock-endpoints'
import { lineUp } from './line-up'

/** A delivery as new as this is left to the claim that its publish has woken. */
const JUST_ACCEPTED_MS = 200

/** Returns the `part` that gives an ordered endpoint's next deliveries their places. */
export function liningUpOf(endpointId: string) {
  const sized = createPartSizer(100)
  return () =>
    partTransaction(async (tx) => {
      await lockEndpoints(tx, [endpointId])
      await sized((limit) => lineUp(tx, [{ endpointId }], limit))
      wakeAfterCommit(tx, [endpointId])
      // The search for endpoints that are behind says whether there is more.
      return true
    })
}

/** Those with a large batch, with a backlog from before they were ordered, or whose wake was lost. */
async function findBehind() {
  const rows = await indexedRead(
    (tx) => tx.$queryRaw<{ id: string }[]>`
      SELECT id FROM endpoints WHERE ordering_id IS NOT NULL AND deleted_at IS NULL AND (
        SELECT (statement_timestamp() - next_attempt_at BETWEEN '0' AND ${JUST_ACCEPTED_MS} * interval '1 ms') IS NOT TRUE
        FROM deliveries WHERE endpoint_id = endpoints.id AND event_id > lined_up_to ORDER BY event_id LIMIT 1)`,
  )
  return rows.map(({ id }) => id)
}

export const finishLiningUp = (signal: AbortSignal) => roundRobin(findBehind, liningUpOf, signal)
