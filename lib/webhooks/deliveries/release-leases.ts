import type { SqlTransaction } from '@/lib/system/database'
import type { Leased } from './lease-new-deliveries'

/** Frees deliveries that were leased and not sent, for the next claim of any instance. */
export async function releaseLeases(tx: SqlTransaction, unsent: Leased[]) {
  if (!unsent.length) return
  const rows = unsent.flatMap(({ claim: { endpointId, token }, claimed }) =>
    claimed.map(({ id }) => ({ endpoint_id: endpointId, delivery_id: id, token })),
  )
  await tx.$executeRaw`
    DELETE FROM leases lease
    USING json_to_recordset(${JSON.stringify(rows)}::json) unsent (endpoint_id text, delivery_id bigint, token text)
    WHERE (lease.endpoint_id, lease.delivery_id, lease.token) = (unsent.endpoint_id, unsent.delivery_id, unsent.token)`
}
