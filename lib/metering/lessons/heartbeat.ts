import { db } from '@/lib/system/database'

export const HEARTBEAT_MS = 1000

/** A longer gap in the heartbeat is an outage. */
export const LONGEST_GAP_MS = 3 * HEARTBEAT_MS

/** Says that this instance is up, and records the outage that this ends, if any. */
export async function recordHeartbeat() {
  const now = Date.now()
  await db().$executeRaw`
    WITH gap AS (
      INSERT INTO outages (started_at, ended_at)
      SELECT at, ${new Date(now)}::timestamptz FROM heartbeat WHERE at < ${new Date(now - LONGEST_GAP_MS)}
      ON CONFLICT (started_at) DO UPDATE SET ended_at = greatest(outages.ended_at, excluded.ended_at)
    )
    INSERT INTO heartbeat (id, at) VALUES (true, ${new Date(now)})
    ON CONFLICT (id) DO UPDATE SET at = greatest(heartbeat.at, excluded.at)`
}
