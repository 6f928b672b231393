import { setTimeout as sleep } from 'node:timers/promises'

const LONGEST_REST_MS = 1000

/**
 * The one loop for long work. Shared commits wait for the locks that a transaction holds, so `part` does a short one,
 * and says whether more is left. Returns false if the signal stopped it first.
 */
export async function inParts(part: () => Promise<boolean>, signal?: AbortSignal) {
  while (!signal?.aborted) {
    const startedAt = performance.now()
    if (!(await part())) return true
    // Resting half as long as a part took leaves the locks and the processor to others for a third of the time.
    await sleep(Math.min((performance.now() - startedAt) / 2, LONGEST_REST_MS))
  }
  return false
}
