import { workEndpoint } from '@/lib/webhooks/deliveries/work-endpoint'
import { runtime } from '@/lib/system/runtime'
import { beginStep, endStep } from './own-endpoint'
import type { Wake } from './wake-event'

/** A step claims for this long, and then gives its worker back once the open requests have ended. */
const CLAIMING_MS = 5000
/** How soon a step notices rows that another instance accepted. */
const POLL_MS = 1000
const MARGIN_MS = 5000

/** What a run does after a step: wait so long, and go on as this wake says. Null if the run is over. */
export type NextStep = { waitSeconds: number; wake: Wake } | null

export type Stepper = ReturnType<typeof createStepper>

/** Runs the steps that Inngest gives to this process. */
export function createStepper() {
  const running = new Set<{ endpointId: string; nudge(): void; claiming: AbortController }>()
  let stopped = false

  async function workForAWhile(endpointId: string) {
    const claiming = new AbortController()
    if (stopped) claiming.abort()
    const timer = setTimeout(() => claiming.abort(), CLAIMING_MS)
    const { done, nudge } = workEndpoint(endpointId, { signal: claiming.signal, pollMs: POLL_MS })
    const step = { endpointId, nudge, claiming }
    running.add(step)
    try {
      const { nextDueInMs } = await done
      // Inngest sleeps for a second at least, which a backlog should not pay after every step.
      const backlog = claiming.signal.aborted && !stopped && nextDueInMs !== null && nextDueInMs <= POLL_MS
      return backlog ? 0 : nextDueInMs
    } finally {
      clearTimeout(timer)
      running.delete(step)
    }
  }

  return {
    /** A partner's failure is a result. Only a fault of ours rejects, for Inngest to retry. */
    async step(wake: Wake, runId: string): Promise<NextStep> {
      const { endpointId } = wake
      const steps = await beginStep(wake, runId, CLAIMING_MS + runtime().settings.deliveryTimeoutMs + MARGIN_MS)
      if (steps === null) return null
      const nextDueInMs = await workForAWhile(endpointId)
      const ended = await endStep(endpointId, steps)
      if (!ended) return null
      const waitMs = ended.woken ? 0 : nextDueInMs
      if (waitMs === null) return null
      return {
        waitSeconds: Math.ceil(waitMs / 1000),
        wake: { endpointId, steps, lane: ended.slow ? 'slow' : 'prompt' },
      }
    },

    /** Spares new rows the wait for a poll, if their endpoint's step happens to run here. */
    nudge(endpointIds: readonly string[]) {
      for (const step of running) if (endpointIds.includes(step.endpointId)) step.nudge()
    },

    stopClaiming() {
      stopped = true
      for (const { claiming } of running) claiming.abort()
    },
  }
}
