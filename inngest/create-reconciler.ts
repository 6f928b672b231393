import type { Job } from '@/lib/system/job'
import { findDueEndpoints } from '@/lib/webhooks/deliveries/find-due-endpoints'
import type { Waker } from './create-waker'

/** A sleeping run is a second or two late at most. */
const OVERDUE_MS = 5000
const SYNC_AT_MOST_EVERY_MS = 15_000

/**
 * Wakes whatever is overdue, since Inngest can lose a wake that it has acknowledged, and a run that sleeps. One that
 * has lost all its state takes events and runs nothing, so a needed wake also makes us register again.
 * While nothing is due, Inngest is not called.
 */
export function createReconciler(sync: () => Promise<unknown>, waker: Waker): Job {
  let syncedAt = -Infinity
  let mustSync = true
  return {
    name: 'reconcile',
    everyMs: 2000,
    kind: 'delivery',
    async run() {
      if (mustSync) {
        await sync()
        syncedAt = Date.now()
        mustSync = false
      }
      const sent = await waker.wake(await findDueEndpoints(OVERDUE_MS))
      mustSync = sent && Date.now() - syncedAt > SYNC_AT_MOST_EVERY_MS
    },
  }
}
