/** Periodic work. A job is safe to run twice at once. */
export interface Job {
  name: string
  /** Inngest's cron rounds this up to whole minutes. */
  everyMs: number
  /** A long job stops between its steps once the signal is aborted. */
  run(signal: AbortSignal): Promise<unknown>
}

/** Run by the engine. */
export const jobs: Job[] = []

/** Run by every instance itself, whatever the engine. */
export const instanceJobs: Job[] = []
