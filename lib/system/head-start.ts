import { inParts } from './in-parts'
import { runtime } from './runtime'

const HEAD_START_MS = 1000

/**
 * Lets a request begin the work that it has just committed to, so that a small amount is done when the caller hears
 * back. A job does what is left, also after a failure, which is therefore not the caller's.
 */
export async function giveHeadStart(part: () => Promise<boolean>) {
  await inParts(part, AbortSignal.timeout(HEAD_START_MS)).catch((error: unknown) =>
    runtime().log.warn({ err: error }, 'work was left to its job'),
  )
}
