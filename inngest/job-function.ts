import type { Inngest } from 'inngest'
import type { Job } from '@/lib/system/job'
import { keepFaultHere } from './keep-fault-here'

/** The cron expression nearest to a period: whole minutes, then whole hours, and daily at the rarest. */
export function cronOf(everyMs: number): string {
  const minutes = Math.ceil(everyMs / 60_000)
  if (minutes < 60) return `*/${minutes} * * * *`
  const hours = Math.ceil(minutes / 60)
  return hours < 24 ? `0 */${hours} * * *` : '0 0 * * *'
}

/** A periodic job as a cron function. Its next turn is its retry, and its result stays with us. */
export function jobFunction(client: Inngest, job: Job, stopping: AbortSignal) {
  return client.createFunction({ id: job.name, triggers: { cron: cronOf(job.everyMs) }, retries: 0 }, async () => {
    await keepFaultHere(job.run(stopping))
  })
}
