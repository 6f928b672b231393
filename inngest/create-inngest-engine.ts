import { repeatJob } from '@/lib/system/repeat-job'
import { runtime, type Engine } from '@/lib/system/runtime'
import type { Settings } from '@/lib/system/settings'
import { DELIVERY, workAs } from '@/lib/system/work'
import { createClient } from './create-client'
import { createReconciler } from './create-reconciler'
import { createStepper } from './create-stepper'
import { createWaker } from './create-waker'
import { endpointFunction } from './endpoint-function'
import { serveFunctions } from './serve-functions'

const warnUnreached = (error: unknown) =>
  runtime().log.warn({ err: error }, 'inngest not reached; deliveries wait in the database')

/** The engine for several machines: Inngest says when, and calls whichever instance it reaches. */
export function createInngestEngine({ inngest, publicUrl }: Settings) {
  if (!inngest) throw new Error('No INNGEST_ setting is given.')
  const client = createClient(inngest)
  const stopping = new AbortController()
  const stepper = createStepper()
  const waker = createWaker(client)
  const functions = [endpointFunction(client, stepper, 'prompt'), endpointFunction(client, stepper, 'slow')]
  const served = serveFunctions(client, functions, new URL(inngest.serveOrigin ?? publicUrl).origin)
  const reconciler = createReconciler(served.sync, waker)

  const unfinished = new Set<Promise<unknown>>()
  function track<Result>(work: Promise<Result>) {
    unfinished.add(work)
    return work.finally(() => unfinished.delete(work))
  }

  const engine: Required<Engine> = {
    name: 'inngest',
    async start() {
      if (client.mode === 'dev') runtime().log.warn('INNGEST_DEV is set, so /api/inngest checks no signature')
      const run = (signal: AbortSignal) => reconciler.run(signal).catch(warnUnreached)
      void track(repeatJob({ ...reconciler, run }, stopping.signal))
    },
    wake(endpointIds) {
      stepper.nudge(endpointIds)
      track(waker.wake(endpointIds)).catch(warnUnreached)
    },
    handle: (request) => track(workAs(DELIVERY, () => served.answer(request))),
    // Events are safe in the database while Inngest is away, so that must not take us out of a load balancer.
    isAlive: () => !stopping.signal.aborted,
    async stop() {
      stopping.abort()
      stepper.stopClaiming()
      await Promise.allSettled(unfinished)
    },
  }
  return { ...engine, client }
}
