import { setTimeout as sleep } from 'node:timers/promises'
import { runtime } from '@/lib/system/runtime'
import type { Job } from '@/lib/system/job'

/** Runs a job now and then again and again, on a timer of its own. Resolves once it is stopped and at rest. */
export async function repeatJob({ name, everyMs, run }: Job, signal: AbortSignal) {
  while (!signal.aborted) {
    await run(signal).catch((error: unknown) => runtime().log.error({ err: error, job: name }, 'job failed'))
    await sleep(everyMs, undefined, { signal }).catch(() => {})
  }
}
