import { repeatJob } from '@/lib/system/repeat-job'
import { runtime, type Engine } from '@/lib/system/runtime'
import type { Settings } from '@/lib/system/settings'
import { DELIVERY, workAs } from '@/lib/system/work'
import { createClient } from './create-client'
import { createFallback } from './create-fallback'
import { createLink } from './create-link'
import { createReconciler } from './create-reconciler'
import { createStepper } from './create-stepper'
import { createWaker } from './create-waker'
import { endpointFunction } from './endpoint-function'
import { registerFunctions, serveFunctions } from './serve-functions'

/** The engine for several machines: Inngest says when, and calls whichever instance it reaches. */
export function createInngestEngine({ inngest, publicUrl }: Settings) {
  if (!inngest) throw new Error('No INNGEST_ setting is given.')
  const client = createClient(inngest)
  const stopping = new AbortController()
  const stepper = createStepper()
  const app = {
    origin: new URL(inngest.serveOrigin ?? publicUrl).origin,
    functions: [
      endpointFunction(client, stepper, 'prompt'),
      endpointFunction(client, stepper, 'slow', inngest.slowWorkers),
    ],
  }
  const answer = serveFunctions(client, app)
  const link = createLink(client, () => registerFunctions(inngest, app))
  const waker = createWaker(link.send)
  const reconciler = createReconciler(link.sync, waker)
  const fallback = createFallback({ link, stepper, spawn, wake })

  const unfinished = new Set<Promise<unknown>>()
  function track<Result>(work: Promise<Result>) {
    unfinished.add(work)
    return work.finally(() => unfinished.delete(work))
  }

  function spawn(work: Promise<unknown>) {
    track(work).catch((error: unknown) => runtime().log.error({ err: error }, 'endpoint not worked'))
  }

  function wake(endpointIds: readonly string[]) {
    stepper.nudge(endpointIds)
    const away = fallback.cause()
    // A stopping instance claims nothing, and the others find what is due.
    if (away && stopping.signal.aborted) return
    spawn(workAs(DELIVERY, () => (away ? fallback : waker).wake(endpointIds)))
  }

  function keepInTouch(signal: AbortSignal) {
    if (fallback.cause()) return link.retry()
    link.resetBackoff()
    return reconciler.run(signal)
  }

  const engine: Required<Engine> = {
    name: 'inngest',
    async start() {
      if (client.mode === 'dev') runtime().log.warn('INNGEST_DEV is set, so /api/inngest checks no signature')
      // Two loops, so that a call to Inngest that hangs cannot hold up the fallback.
      for (const job of [{ ...reconciler, run: keepInTouch }, fallback.job]) spawn(repeatJob(job, stopping.signal))
    },
    wake,
    // The step that sends may run on any instance.
    offer: () => null,
    handle: (request) => track(workAs(DELIVERY, () => answer(request))),
    // Events go out while Inngest is away, so that must not take us out of a load balancer.
    isAlive: () => !stopping.signal.aborted,
    fallback: fallback.cause,
    async stop() {
      stopping.abort()
      stepper.stopClaiming()
      // A wake that is under way may still start a step.
      while (unfinished.size) await Promise.allSettled(unfinished)
    },
  }
  return { ...engine, client }
}
