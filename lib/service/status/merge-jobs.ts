import type { System } from '@/lib/contract/operations/system'

type Job = System['jobs'][number]

/** A job that fails on one instance must not hide behind its success on another. */
const rank = ({ last_run: run }: Job) => (run ? `${Number(run.failed)} ${run.ended_at}` : '')

/** Every instance runs every job. This makes one row of each, by name. */
export function mergeJobs(all: Job[]): Job[] {
  return [...new Set(all.map(({ name }) => name))].sort().map((name) => {
    const runs = all.filter((job) => job.name === name)
    const telling = runs.reduce((best, job) => (rank(job) > rank(best) ? job : best))
    const [oldest = null] = runs.flatMap(({ running_since }) => running_since ?? []).sort()
    return { ...telling, running_since: oldest }
  })
}
