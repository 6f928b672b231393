import { setTimeout as sleep } from 'node:timers/promises'
import { runtime } from '@/lib/system/runtime'
import { attempterOf, type Finished } from './attempt-delivery'
import { awaitCompany } from './await-company'
import type { ClaimResult } from './claim-within-flows'
import { heedBackpressure } from './heed-backpressure'
import type { Leased } from './lease-new-deliveries'
import type { Start } from './rate-limit/reserve-start'
import { recordAndClaim } from './record-and-claim'
import { startQueue } from './start-queue'

/** How soon, at the earliest, to look again when work is due but another worker holds the endpoint's slots. */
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

/** What the last look at the endpoint's queue found, with times by `performance.now()`. */
function outlookOf({ nextDueInMs, pacedUntil }: Pick<ClaimResult, 'nextDueInMs' | 'pacedUntil'>, pollMs: number) {
  const now = performance.now()
  // What is due but did not fit waits for an open request to end.
  const behind = nextDueInMs !== null && nextDueInMs <= 0
  // The longer it has waited, the less likely a slot is about to come free, and thousands may be in that state.
  const waitMs = behind ? Math.min(Math.max(-nextDueInMs / 4, BUSY_WAIT_MS), pollMs) : nextDueInMs
  const dueAt = waitMs === null ? null : now + waitMs
  return {
    behind,
    dueAt,
    nearBeat: pacedUntil !== null && nextDueInMs! <= LINGER_MS,
    lookAt: Math.min(pacedUntil ?? ((!behind && dueAt) || Infinity), now + pollMs),
  }
}

/**
 * The operation that both engines call: claim what is due and fits, send, record, and repeat until nothing is open.
 * Given `first`, it begins by sending those, and claims only once there is a reason to. `done` rejects only for a
 * fault of ours.
 */
export function workEndpoint(endpointId: string, { signal, pollMs }: WorkOptions, first?: Leased) {
  let open = 0
  let finished: Finished[] = []
  const unsent: Leased[] = []
  const backpressure = heedBackpressure(nudge)
  let outlook = outlookOf({ nextDueInMs: null, pacedUntil: null }, pollMs)
  let mustLook = !first
  let ended = false
  let wake = () => {}
  let lastStart: Start | undefined

  function nudge() {
    mustLook = true
    wake()
  }

  function reportStart(start: Start) {
    lastStart = start
    nudge()
  }

  function finish(result: Finished | null) {
    open--
    if (result) finished.push(result)
    mustLook ||= !result || Boolean(result.attempt.outcome.error) || !result.claim.spareOf
    wake()
  }

  function start({ claim, claimed }: Leased) {
    const attempt = attempterOf(claim, { reportStart, finish })
    open += claimed.length
    for (const delivery of claimed) startQueue().add(() => void attempt(delivery))
  }

  function send(leased: Leased) {
    // While it waits for room, its place there is for the backlog.
    if (!backpressure.isInLine() && backpressure.admits(leased.claim.target.url)) return start(leased)
    unsent.push(leased)
    nudge()
  }

  /** While the database is away, results are kept as long as their leases last: that spares the partner a repeat. */
  async function commit() {
    for (;;) {
      let recording: Finished[] = []
      let releasing: Leased[] = []
      try {
        return await recordAndClaim({
          endpointId,
          onlyRecords: () => !mustLook && performance.now() < outlook.lookAt,
          takeFinished() {
            mustLook = false
            return (recording = finished.splice(0))
          },
          takeUnsent: () => (releasing = unsent.splice(0)),
          lastStart: () => lastStart,
          // A start under `max_per_second` joins no queue.
          wantsMore: ({ url, rateLimit }) => !signal.aborted && backpressure.admits(rateLimit ? null : url),
        })
      } catch (error) {
        mustLook = true
        unsent.push(...releasing)
        const unrecorded = [...recording, ...finished]
        finished = unrecorded.filter(({ claim }) => claim.leaseEndsAt > Date.now())
        runtime().metrics.ownFaults.inc({ stage: 'record' }, unrecorded.length - finished.length)
        if (!open && !finished.length) throw error
        await sleep(DATABASE_RETRY_MS)
      }
    }
  }

  const isHeldBack = () => outlook.behind && backpressure.isWaiting()
  const change = () => new Promise<void>((resolve) => (wake = resolve))

  /** Lets delivered attempts wait for a fuller commit, while their leases leave half of the idle slots free. */
  async function gather() {
    let called = false
    awaitCompany(() => {
      called = true
      wake()
    })
    while (!called && !mustLook && finished.length < (finished[0]!.claim.spareOf! - open) / 2) await change()
  }

  async function work(): Promise<Rest> {
    try {
      for (;;) {
        mustLook ||= outlook.behind && finished.length > 0
        if (mustLook || finished.length) {
          if (!mustLook) await gather()
          const result = await commit()
          if (result) outlook = outlookOf(result, pollMs)
          if (result?.claim) start({ claim: result.claim, claimed: result.claimed })
          backpressure.noteCommit(outlook.behind)
        } else if (open || (!signal.aborted && (outlook.nearBeat || isHeldBack()))) {
          // Thousands may be held back, so those only watch for the signal, and ask the database nothing.
          const timer =
            !open && isHeldBack()
              ? setTimeout(() => wake(), pollMs)
              : setTimeout(nudge, Math.max(Math.ceil(outlook.lookAt - performance.now()), 0))
          await change()
          clearTimeout(timer)
        } else return { nextDueInMs: outlook.dueAt && Math.max(outlook.dueAt - performance.now(), 1) }
      }
    } finally {
      ended = true
      backpressure.end()
    }
  }

  if (first) send(first)
  return {
    done: work(),
    /** Says that there may be new rows. */
    nudge,
    /** Sends deliveries that the caller has leased. */
    send,
    /** Whether deliveries are due that have no slot. */
    isBehind: () => outlook.behind,
    /** From then on it heeds nothing. `done` settles a moment later. */
    hasEnded: () => ended,
  }
}
