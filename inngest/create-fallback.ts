import { randomUUID } from 'node:crypto'
import type { Job } from '@/lib/system/job'
import { runtime, type FallbackCause } from '@/lib/system/runtime'
import { findDueEndpoints } from '@/lib/webhooks/deliveries/find-due-endpoints'
import type { Link } from './create-link'
import type { Stepper } from './create-stepper'
import { createWaker } from './create-waker'
import { findUnansweredWakes } from './own-endpoint'
import { isSilent, suspectSilence } from './silence'
import type { Wake } from './wake-event'

/** With the 7 s that it takes to notice a lost run, and this job's own rest, nothing due waits 30 s. */
const PATIENCE_MS = 15_000

interface Parts {
  link: Link
  stepper: Stepper
  /** Takes work that goes on in the background. */
  spawn(work: Promise<unknown>): void
  /** Gives an endpoint with more to do to whoever runs the steps by then. */
  wake(endpointIds: string[]): void
}

/**
 * Runs the steps that Inngest does not: all of them while it is away, and otherwise those that have waited too long in
 * its queue. They take their endpoint over as Inngest's runs do, so the two never work one endpoint at once.
 */
export function createFallback({ link, stepper, spawn, wake }: Parts) {
  let silent = false
  let announced: FallbackCause | null = null
  const cause = (): FallbackCause | null => link.fault() ?? (silent ? 'silent' : null)

  async function step(woken: Wake) {
    runtime().metrics.fallbackSteps.inc()
    const next = await stepper.step(woken, randomUUID())
    if (next?.waitSeconds === 0) wake([woken.endpointId])
  }
  const stepAll = (wakes: Wake[]) => wakes.forEach((woken) => spawn(step(woken)))
  const waker = createWaker(stepAll, { anew: true })

  function announce() {
    const { log, metrics } = runtime()
    if (cause() === announced) return
    announced = cause()
    metrics.inngestFallback.set(announced ? 1 : 0)
    if (announced) log.warn({ cause: announced }, 'inngest is away; the service delivers by itself')
    else log.info('inngest is back; deliveries are handed back to it')
  }

  const job: Job = {
    name: 'fallback',
    everyMs: 1000,
    kind: 'delivery',
    async run() {
      const unanswered = await findUnansweredWakes(PATIENCE_MS)
      if (unanswered.length) await suspectSilence(PATIENCE_MS)
      silent = await isSilent()
      announce()
      stepAll(unanswered)
      if (cause()) await waker.wake(await findDueEndpoints())
    },
  }

  return { job, cause, wake: waker.wake }
}
