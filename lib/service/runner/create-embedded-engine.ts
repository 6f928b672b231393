import { findDueEndpoints } from '@/lib/webhooks/deliveries/find-due-endpoints'
import { workEndpoint } from '@/lib/webhooks/deliveries/work-endpoint'
import { db } from '@/lib/system/database'
import { runtime, type Engine } from '@/lib/system/runtime'
import { repeatJob } from '@/lib/system/repeat-job'

/** How often the table is searched for work that nobody announced: another instance's, or any left by a fault. */
const SWEEP_MS = 2000
/** A due time further off than this needs no timer yet: a later look will set one. */
const LONGEST_TIMER_MS = 3_600_000
const DEAD_AFTER_MS = 60_000

/** The default engine: each endpoint with work has one worker, and each resting endpoint one timer. */
export function createEmbeddedEngine(): Engine {
  const stopping = new AbortController()
  const { signal } = stopping
  const working = new Map<string, { nudge(): void; ended: Promise<void> }>()
  const timers = new Map<string, NodeJS.Timeout>()
  let sweeping: Promise<void> | undefined
  let heartbeat = 0

  function wakeOne(endpointId: string) {
    if (signal.aborted) return
    const worker = working.get(endpointId)
    if (worker) return worker.nudge()
    clearTimeout(timers.get(endpointId))
    timers.delete(endpointId)
    const { done, nudge } = workEndpoint(endpointId, { signal, pollMs: SWEEP_MS })
    const ended = done
      .then(({ nextDueInMs }) => {
        if (nextDueInMs === null) return
        timers.set(endpointId, setTimeout(wakeOne, Math.min(nextDueInMs, LONGEST_TIMER_MS), endpointId).unref())
      })
      .catch((error: unknown) => runtime().log.error({ err: error, endpoint_id: endpointId }, 'endpoint not worked'))
      .finally(() => working.delete(endpointId))
    working.set(endpointId, { nudge, ended })
  }

  async function sweep() {
    heartbeat = Date.now()
    for (const endpointId of await findDueEndpoints()) if (!working.has(endpointId)) wakeOne(endpointId)
  }

  return {
    name: 'embedded',
    async start() {
      // No other process can have the embedded database open, so its leases are those of one that died.
      if (!runtime().settings.databaseUrl) await db().lease.deleteMany()
      sweeping = repeatJob({ name: 'sweep', everyMs: SWEEP_MS, kind: 'delivery', run: sweep }, signal)
    },
    wake: (endpointIds) => endpointIds.forEach(wakeOne),
    isAlive: () => Date.now() - heartbeat < DEAD_AFTER_MS,
    async stop() {
      stopping.abort()
      await Promise.all([sweeping, ...[...working.values()].map(({ ended }) => ended)])
    },
  }
}
