import { findDueEndpoints } from '@/lib/webhooks/deliveries/find-due-endpoints'
import type { Leased } from '@/lib/webhooks/deliveries/lease-new-deliveries'
import { startQueue } from '@/lib/webhooks/deliveries/start-queue'
import { workEndpoint } from '@/lib/webhooks/deliveries/work-endpoint'
import { db } from '@/lib/system/database'
import { runtime, type Engine } from '@/lib/system/runtime'
import { repeatJob } from '@/lib/system/repeat-job'

/** How often the table is searched for work that nobody announced: another instance's, or any left by a fault. */
const SWEEP_MS = 2000
/** A due time further off than this needs no timer yet: a later look will set one. */
const LONGEST_TIMER_MS = 3_600_000
const DEAD_AFTER_MS = 60_000
/** No more than so many leased deliveries wait in memory to be started. */
const MOST_LEASED = 250

/** The default engine: each endpoint with work has one worker, and each resting endpoint one timer. */
export function createEmbeddedEngine(): Engine {
  const stopping = new AbortController()
  const { signal } = stopping
  const working = new Map<string, ReturnType<typeof workEndpoint>>()
  const timers = new Map<string, NodeJS.Timeout>()
  let sweeping: Promise<void> | undefined
  let heartbeat = 0

  function wakeLater(endpointId: string, ms: number) {
    clearTimeout(timers.get(endpointId))
    const wake = () => timers.delete(endpointId) && wakeOne(endpointId)
    timers.set(endpointId, setTimeout(wake, Math.min(ms, LONGEST_TIMER_MS)).unref())
  }

  function startWorker(endpointId: string, first?: Leased) {
    const worker = workEndpoint(endpointId, { signal, pollMs: SWEEP_MS }, first)
    working.set(endpointId, worker)
    void worker.done
      .then(({ nextDueInMs }) => nextDueInMs !== null && wakeLater(endpointId, nextDueInMs))
      .catch((error: unknown) => runtime().log.error({ err: error, endpoint_id: endpointId }, 'endpoint not worked'))
      .finally(() => working.get(endpointId) === worker && working.delete(endpointId))
  }

  function workerOf(endpointId: string) {
    const worker = working.get(endpointId)
    return worker?.hasEnded() ? undefined : worker
  }

  function wakeOne(endpointId: string) {
    if (signal.aborted) return
    const worker = workerOf(endpointId)
    if (worker) worker.nudge()
    else startWorker(endpointId)
  }

  function send(leased: Leased) {
    const worker = workerOf(leased.claim.endpointId)
    if (worker) worker.send(leased)
    else startWorker(leased.claim.endpointId, leased)
  }

  async function sweep() {
    heartbeat = Date.now()
    for (const endpointId of await findDueEndpoints()) if (!workerOf(endpointId)?.isBehind()) wakeOne(endpointId)
  }

  return {
    name: 'embedded',
    async start() {
      // No other process can have the embedded database open, so its leases are those of one that died.
      if (!runtime().settings.databaseUrl) await db().lease.deleteMany()
      sweeping = repeatJob({ name: 'sweep', everyMs: SWEEP_MS, kind: 'delivery', run: sweep }, signal)
    },
    wake: (endpointIds) => endpointIds.forEach(wakeOne),
    offer: () => (signal.aborted ? null : { most: MOST_LEASED - startQueue().size(), send }),
    isAlive: () => Date.now() - heartbeat < DEAD_AFTER_MS,
    async stop() {
      stopping.abort()
      await Promise.allSettled([sweeping, ...[...working.values()].map(({ done }) => done)])
    },
  }
}
