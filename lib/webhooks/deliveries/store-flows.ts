import type { SqlTransaction } from '@/lib/system/database'
import type { Flow } from './flow-control'

/** The endpoints must be locked. One that answers and keeps up never changes its flow, and so costs no write. */
export async function storeFlows(tx: SqlTransaction, changed: (Flow & { id: string })[]) {
  if (!changed.length) return
  await tx.$executeRaw`
    UPDATE endpoints SET throttle = flow.throttle, next_start_at = to_timestamp("nextStartAt" / 1000),
      timeouts_in_a_row = "timeoutsInARow", backlog_is_next = "backlogIsNext"
    FROM json_to_recordset(${JSON.stringify(changed)}::json) flow (
      id text, throttle jsonb, "nextStartAt" float8, "timeoutsInARow" int, "backlogIsNext" boolean)
    WHERE endpoints.id = flow.id`
}
