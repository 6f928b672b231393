/** Work that both engines repeat. A job is safe to run twice at once. */
export interface Job {
  name: string
  /** Inngest's cron rounds this up to whole minutes. */
  everyMs: number
  run(): Promise<unknown>
}

export const jobs: Job[] = []
