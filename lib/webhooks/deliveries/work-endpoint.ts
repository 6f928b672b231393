import { setTimeout as sleep } from 'node:timers/promises'
import { runtime } from '@/lib/system/runtime'
import { attempterOf, type Finished } from './attempt-delivery'
import type { ClaimResult } from './claim-within-flows'
import type { Start } from './rate-limit/reserve-start'
import { recordAndClaim } from './record-and-claim'

/** How soon to look again when work is due but another worker holds the endpoint's slots. */
const BUSY_WAIT_MS = 250
const DATABASE_RETRY_MS = 500
/** A pace's next beat is waited for here if it is this near: Inngest sleeps in whole seconds. */
const LINGER_MS = 2000

export interface Rest {
  /** When to work the endpoint again, or null if nothing waits. */
  nextDueInMs: number | null
}

export interface WorkOptions {
  /** Once aborted, nothing more is claimed. What is open is still finished and recorded. */
  signal: AbortSignal
  /** While requests are open, look for new rows at least this often. */
  pollMs: number
}

/**
 * The operation that both engines call: claim what is due and fits, send, record, and repeat until nothing is open.
 * `nudge` says that there may be new rows. `done` rejects only for a fault of ours.
 */
export function workEndpoint(endpointId: string, { signal, pollMs }: WorkOptions) {
  let open = 0
  let finished: Finished[] = []
  let nudged = false
  let wake = () => {}
  let lastStart: Start | undefined

  function nudge() {
    nudged = true
    wake()
  }

  function launch({ claim, claimed }: ClaimResult) {
    if (!claim) return
    const attempt = attempterOf(claim, (start) => {
      lastStart = start
      nudge()
    })
    for (const delivery of claimed) {
      open++
      void attempt(delivery).then((result) => {
        open--
        if ('attempt' in result) finished.push(result)
        wake()
      })
    }
  }

  /** While the database is away, results are kept as long as their leases last: that spares the partner a repeat. */
  async function claimNext(): Promise<ClaimResult> {
    for (;;) {
      let recording: Finished[] = []
      try {
        return await recordAndClaim({
          endpointId,
          takeFinished() {
            nudged = false
            return (recording = finished.splice(0))
          },
          lastStart: () => lastStart,
          wantsMore: () => !signal.aborted,
        })
      } catch (error) {
        const unrecorded = [...recording, ...finished]
        finished = unrecorded.filter(({ claim }) => claim.leaseEndsAt > Date.now())
        runtime().metrics.ownFaults.inc({ stage: 'record' }, unrecorded.length - finished.length)
        if (!open && !finished.length) throw error
        await sleep(DATABASE_RETRY_MS)
      }
    }
  }

  async function waitForChange(ms: number) {
    let timer: NodeJS.Timeout | undefined
    await new Promise<void>((resolve) => {
      wake = resolve
      timer = setTimeout(resolve, Math.max(Math.ceil(ms), 0))
    })
    clearTimeout(timer)
  }

  async function work(): Promise<Rest> {
    for (;;) {
      const result = await claimNext()
      launch(result)
      if (finished.length || nudged) continue
      const dueInMs = result.nextDueInMs
      const lingering = result.pacedUntil !== null && dueInMs! <= LINGER_MS && !signal.aborted
      if (!open && !lingering) return { nextDueInMs: dueInMs !== null && dueInMs <= 0 ? BUSY_WAIT_MS : dueInMs }
      // What is due but did not fit waits for an open request to end.
      const waitMs = dueInMs !== null && dueInMs > 0 ? dueInMs : pollMs
      // The commit has used up some of the time to the next beat.
      await waitForChange(Math.min(result.pacedUntil === null ? waitMs : result.pacedUntil - performance.now(), pollMs))
    }
  }

  return { done: work(), nudge }
}
