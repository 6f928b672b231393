import { runtime } from '@/lib/system/runtime'

/** Inngest stores a step's error, and a database error can quote a row. So the cause goes to our own log alone. */
export function keepFaultHere<Result>(work: Promise<Result>): Promise<Result> {
  return work.catch((error: unknown) => {
    runtime().log.error({ err: error }, 'step failed')
    throw new Error('The step failed. The cause is in the log of the webhook service.')
  })
}
