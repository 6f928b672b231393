import { setTimeout as sleep } from 'node:timers/promises'
import type { Job } from './job'
import { perProcess, runtime } from './runtime'
import { workAs } from './work'

export interface JobRuns {
  everyMs: number
  /** Of the run that is under way. */
  runningSince?: Date
  last?: { endedAt: Date; durationMs: number; failed: boolean }
}

/** By the job's name. */
export const jobRuns = perProcess('job runs', () => new Map<string, JobRuns>())

/** Runs a job now and then again and again, on a timer of its own. Resolves once it is stopped and at rest. */
export async function repeatJob({ name, everyMs, kind = 'rest', run }: Job, signal: AbortSignal) {
  const runs: JobRuns = { everyMs }
  jobRuns().set(name, runs)
  while (!signal.aborted) {
    const startedAt = performance.now()
    let failed = false
    runs.runningSince = new Date()
    await workAs({ kind, owner: `job ${name}`, periodic: true }, () => run(signal)).catch((error: unknown) => {
      failed = true
      runtime().log.error({ err: error, job: name }, 'job failed')
    })
    runs.runningSince = undefined
    runs.last = { endedAt: new Date(), durationMs: Math.round(performance.now() - startedAt), failed }
    await sleep(everyMs, undefined, { signal }).catch(() => {})
  }
}
