import { setTimeout as sleep } from 'node:timers/promises'
import { attempterOf, type Finished } from './attempt-delivery'
import { rationRequests } from './ration-requests'
import { takeTurn, type Turn } from './take-turn'

/** How soon to look again when work is due but another worker holds the endpoint's slots. */
const BUSY_WAIT_MS = 250
const DATABASE_RETRY_MS = 500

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
  const ration = rationRequests()
  let open = 0
  let finished: Finished[] = []
  let nudged = false
  let ring = () => {}

  function launch({ claim, claimed }: Turn) {
    if (!claim) return
    const attempt = attempterOf(claim)
    for (const delivery of claimed) {
      open++
      ration.opened()
      void attempt(delivery).then((result) => {
        open--
        ration.closed(result?.attempt.outcome)
        if (result) finished.push(result)
        ring()
      })
    }
  }

  /** While the database is away, results are kept as long as their leases last: that spares the partner a repeat. */
  async function takeNextTurn(): Promise<Turn> {
    for (;;) {
      let recording: Finished[] = []
      try {
        return await takeTurn({
          endpointId,
          takeFinished() {
            nudged = false
            return (recording = finished.splice(0))
          },
          mostOpen: () => (signal.aborted ? 0 : ration.mostOpen()),
        })
      } catch (error) {
        finished = [...recording, ...finished].filter(({ claim }) => claim.leaseEndsAt > Date.now())
        if (!open && !finished.length) throw error
        await sleep(DATABASE_RETRY_MS)
      }
    }
  }

  async function waitForChange(ms: number) {
    let timer: NodeJS.Timeout | undefined
    await new Promise<void>((resolve) => {
      ring = resolve
      timer = setTimeout(resolve, ms)
    })
    clearTimeout(timer)
  }

  async function work(): Promise<Rest> {
    for (;;) {
      const turn = await takeNextTurn()
      launch(turn)
      if (finished.length || nudged) continue
      const dueInMs = turn.nextDueInMs
      if (!open) return { nextDueInMs: dueInMs !== null && dueInMs <= 0 ? BUSY_WAIT_MS : dueInMs }
      // What is due but did not fit waits for an open request to end.
      await waitForChange(dueInMs !== null && dueInMs > 0 ? Math.min(dueInMs, pollMs) : pollMs)
    }
  }

  return {
    done: work().finally(ration.leave),
    nudge() {
      nudged = true
      ring()
    },
  }
}
