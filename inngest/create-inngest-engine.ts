import { jobs as allJobs } from '@/lib/service/jobs'
import type { Job } from '@/lib/system/job'
import { runtime, type Engine } from '@/lib/system/runtime'
import type { Settings } from '@/lib/system/settings'
import { createClient } from './create-client'
import { createStepper } from './create-stepper'
import { createWaker } from './create-waker'
import { endpointFunction } from './endpoint-function'
import { jobFunction } from './job-function'
import { keepSynced } from './keep-synced'
import { serveFunctions } from './serve-functions'

/** The engine for several machines: Inngest says when, and calls whichever instance it reaches. */
export function createInngestEngine({ inngest, publicUrl }: Settings, jobs: Job[] = allJobs) {
  if (!inngest) throw new Error('No INNGEST_ setting is given.')
  const client = createClient(inngest)
  const stopping = new AbortController()
  const stepper = createStepper()
  const waker = createWaker(client)
  const link = keepSynced(resync, stopping.signal)
  const reconciler: Job = { name: 'reconcile', everyMs: 60_000, run: waker.reconcile }
  const heard = (job: Job): Job => ({
    ...job,
    run(signal) {
      link.heardCron()
      return job.run(signal)
    },
  })
  const functions = [
    endpointFunction(client, stepper, 'prompt'),
    endpointFunction(client, stepper, 'slow'),
    ...[reconciler, ...jobs].map((job) => jobFunction(client, heard(job), stopping.signal)),
  ]
  const served = serveFunctions(client, functions, new URL(inngest.serveOrigin ?? publicUrl).origin)

  const unfinished = new Set<Promise<unknown>>()
  function track<Result>(work: Promise<Result>) {
    unfinished.add(work)
    return work.finally(() => unfinished.delete(work))
  }

  async function resync() {
    await served.sync()
    await waker.reconcile()
    // A server whose Redis was emptied under it takes the sync as a repeat, and starts no cron until it is restarted.
    for (const { name, run } of jobs) {
      track(run(stopping.signal)).catch((error: unknown) =>
        runtime().log.error({ err: error, job: name }, 'job failed'),
      )
    }
  }

  const engine: Required<Engine> = {
    name: 'inngest',
    async start() {
      if (client.mode === 'dev') runtime().log.warn('INNGEST_DEV is set, so /api/inngest checks no signature')
      void track(link.run())
    },
    wake(endpointIds) {
      stepper.nudge(endpointIds)
      track(waker.wake(endpointIds)).catch(link.doubt)
    },
    async handle(request) {
      const response = await track(served.answer(request))
      // What the step said to do next went down with the connection.
      if (response.ok && request.signal.aborted) link.doubt(request.signal.reason)
      return response
    },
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
