/** Periodic work. A job is safe to run twice at once. */
export interface Job {
  name: string
  /** Inngest's cron rounds this up to whole minutes. */
  everyMs: number
  /** A long job stops between its steps once the signal is aborted. */
  run(signal: AbortSignal): Promise<unknown>
}
