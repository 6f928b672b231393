import { setTimeout as sleep } from 'node:timers/promises'
import type { Job } from './job'
import { runtime } from './runtime'
import { workAs } from './work'

/** Runs a job now and then again and again, on a timer of its own. Resolves once it is stopped and at rest. */
export async function repeatJob({ name, everyMs, kind = 'rest', run }: Job, signal: AbortSignal) {
  while (!signal.aborted) {
    await workAs({ kind, owner: `job ${name}`, periodic: true }, () => run(signal)).catch((error: unknown) =>
      runtime().log.error({ err: error, job: name }, 'job failed'),
    )
    await sleep(everyMs, undefined, { signal }).catch(() => {})
  }
}
