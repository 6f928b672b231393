import { setTimeout as sleep } from 'node:timers/promises'
import { runtime } from '@/lib/system/runtime'

const CHECK_MS = 3000
/** The reconciler is due every minute. */
const LONGEST_SILENCE_MS = 75_000

/**
 * An Inngest that has lost its state takes events and runs nothing, not even the reconciler. So `resync` runs at the
 * start, after a call either way has failed, and when no cron function has been called here for too long, until it succeeds.
 */
export function keepSynced(resync: () => Promise<void>, signal: AbortSignal) {
  let trustedUntil = 0
  const trust = () => (trustedUntil = Date.now() + LONGEST_SILENCE_MS)

  function doubt(error: unknown) {
    trustedUntil = 0
    runtime().log.warn({ err: error }, 'inngest not reached; deliveries wait in the database')
  }

  return {
    doubt,
    /** Cron works. That is no reason to drop a resync which is already owed. */
    heardCron() {
      if (trustedUntil > Date.now()) trust()
    },
    async run() {
      while (!signal.aborted) {
        if (trustedUntil <= Date.now()) {
          trust()
          await resync().catch(doubt)
        }
        await sleep(CHECK_MS, undefined, { signal }).catch(() => {})
      }
    },
  }
}
