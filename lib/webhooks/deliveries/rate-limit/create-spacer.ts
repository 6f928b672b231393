import { setTimeout as sleep } from 'node:timers/promises'
import { waitedTooLong } from '@/lib/webhooks/egress/own-faults'
import type { Reservation } from './reserve-start'

export type Spacer = ReturnType<typeof createSpacer>

/** Keeps the requests of one attempt to its reservation. `report` is told once when the last of them started. */
export function createSpacer({ from, until, everyMs }: Reservation, report: (at: number) => void) {
  let lastAt: number | undefined
  let reported = false
  return {
    /** Resolves when the next request may start. It rejects if this process stood still for too long. */
    async wait() {
      const at = lastAt === undefined ? from : lastAt + everyMs
      // A timer may fire a fraction of a millisecond early.
      while (performance.now() < at) await sleep(at - performance.now())
      if (performance.now() > until) throw waitedTooLong('The start that was reserved under max_per_second was missed.')
    },
    noteStart(at: number) {
      lastAt = at
    },
    /** No more requests follow, so the next attempt may be claimed. */
    release() {
      if (!reported) report(lastAt ?? performance.now())
      reported = true
    },
  }
}
