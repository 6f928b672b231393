import type { SqlTransaction } from '@/lib/system/database'
import type { RateLimit } from './reserve-start'

/** The endpoints must be locked. */
export async function storeStarts(tx: SqlTransaction, changed: (RateLimit & { id: string })[]) {
  if (!changed.length) return
  await tx.$executeRaw`
    UPDATE endpoints SET last_start_at = to_timestamp("lastStartAt" / 1000), last_start_token = token
    FROM json_to_recordset(${JSON.stringify(changed)}::json) start (id text, "lastStartAt" float8, token text)
    WHERE endpoints.id = start.id`
}
