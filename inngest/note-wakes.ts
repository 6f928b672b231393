import { db } from '@/lib/system/database'
import type { Wake } from './wake-event'

const QUIET_MS = 5000
/** The slow lane has a queue, and a second wake would only lengthen it. */
const SLOW_QUIET_MS = 60_000

/**
 * Notes that these endpoints may have work, and returns the wakes worth sending. One is needless while a step runs,
 * which finds the note as it ends, and while a recent wake is still on its way.
 * `anew` gives up on those, for when Inngest is away.
 */
export function noteWakes(endpointIds: readonly string[], anew = false) {
  return db().$queryRaw<Wake[]>`
    WITH woken AS (
      SELECT id, timeouts_in_a_row > 0 OR next_start_at IS NOT NULL AS slow FROM endpoints
      WHERE id = ANY(${endpointIds}::text[]) AND NOT paused
      -- The lock keeps a partner that is being erased from failing everybody's wakes.
      ORDER BY id FOR KEY SHARE SKIP LOCKED
    ), noted AS (
      INSERT INTO endpoint_runs AS run (endpoint_id, woken_at, waiting_since) SELECT id, now(), now() FROM woken
      ON CONFLICT (endpoint_id) DO UPDATE SET woken_at = now(), waiting_since = coalesce(run.waiting_since, now())
      WHERE ${anew}::boolean OR run.woken_at IS NULL OR run.woken_at < now() - interval '1 ms' * (
        SELECT CASE WHEN slow THEN ${SLOW_QUIET_MS}::int ELSE ${QUIET_MS}::int END FROM woken WHERE id = run.endpoint_id)
      RETURNING endpoint_id, steps, busy_until
    )
    SELECT id AS "endpointId", CASE WHEN slow THEN 'slow' ELSE 'prompt' END AS lane, steps::float8
    FROM noted JOIN woken ON id = endpoint_id WHERE busy_until IS NULL OR busy_until < now()`
}
