import type { WorkKind } from './work'

/** Periodic work. Every instance runs it, on either engine, so it must be safe to run twice at once. */
export interface Job {
  name: string
  /** The rest between two runs. */
  everyMs: number
  /** By default a job waits behind intake and delivery. */
  kind?: WorkKind
  /** A long job stops between its parts once the signal is aborted. */
  run(signal: AbortSignal): Promise<unknown>
}
