import { db } from '@/lib/system/database'
import type { Wake } from './wake-event'

/**
 * Lets a run begin a step if it owns the endpoint, or takes it over because no step has begun since its wake.
 * Returns the step's number, or null if the run is not needed.
 */
export async function beginStep({ endpointId, steps }: Wake, runId: string, longestMs: number) {
  const [begun] = await db().$queryRaw<{ steps: number }[]>`
    UPDATE endpoint_runs
    SET run_id = ${runId}, steps = steps + 1, woken_at = NULL, waiting_since = NULL,
      busy_until = now() + ${longestMs} * interval '1 ms'
    WHERE endpoint_id = ${endpointId} AND (run_id = ${runId} OR steps = ${steps})
    RETURNING steps::float8`
  return begun?.steps ?? null
}

/** Lets wakes through again, and says whether one was held back. Null if a later step has begun meanwhile. */
export async function endStep(endpointId: string, steps: number) {
  const [ended] = await db().$queryRaw<{ woken: boolean; slow: boolean }[]>`
    UPDATE endpoint_runs SET busy_until = NULL, waiting_since = CASE WHEN woken_at IS NOT NULL THEN now() END
    FROM endpoints
    WHERE endpoint_id = ${endpointId} AND steps = ${steps} AND id = endpoint_id
    RETURNING woken_at IS NOT NULL AS woken, timeouts_in_a_row > 0 OR next_start_at IS NOT NULL AS slow`
  return ended ?? null
}

/** The wakes that no step has answered for this long. */
export const findUnansweredWakes = (waitedMs: number) => db().$queryRaw<Wake[]>`
  SELECT endpoint_id AS "endpointId", 'prompt' AS lane, steps::float8 FROM endpoint_runs
  WHERE waiting_since < now() - ${waitedMs} * interval '1 ms' AND (busy_until IS NULL OR busy_until < now())`
