// Two leaky buckets for each partner or job, which pauses while either overflows. A bucket is kept as the moment
// at which it will have drained.

interface Bucket {
  /** So much of each turn is free. */
  freeMs: number
  /** The part of the time that the rest may add up to. */
  share: number
  burstMs: number
}

/** Time on this thread. An owner that has a quarter of it filled is heavy. */
const THREAD: Bucket = { freeMs: 1, share: 0.2, burstMs: 80 }
/** Turns that hold everybody up for long. Their share is so small that they meet few events. */
const OVERRUN: Bucket = { freeMs: 10, share: 0.025, burstMs: 100 }
const LONGEST_DEBT_MS = 15_000

export interface Use {
  threadDrainsAt: number
  overrunDrainsAt: number
  endedAt: number
  /** From then on it is the same as no use. */
  forgottenAt: number
}

export const NO_USE: Use = { threadDrainsAt: 0, overrunDrainsAt: 0, endedAt: 0, forgottenAt: 0 }

export interface Turn {
  threadMs: number
  /** How long intake and delivery would have had to wait. */
  blockingMs: number
  /** There was some of either at about that time. */
  contended: boolean
}

const depthMs = ({ burstMs, share }: Bucket) => burstMs / share

const pour = (bucket: Bucket, drainsAt: number, ms: number, now: number) =>
  Math.min(
    Math.max(drainsAt, now) + Math.max(ms - bucket.freeMs, 0) / bucket.share,
    now + depthMs(bucket) + LONGEST_DEBT_MS,
  )

export function afterTurn(use: Use, { threadMs, blockingMs, contended }: Turn, now: number): Use {
  const threadDrainsAt = pour(THREAD, use.threadDrainsAt, contended ? threadMs : 0, now)
  const overrunDrainsAt = pour(OVERRUN, use.overrunDrainsAt, contended ? blockingMs : 0, now)
  return { threadDrainsAt, overrunDrainsAt, endedAt: now, forgottenAt: Math.max(threadDrainsAt, overrunDrainsAt) }
}

export const isHeavy = (use: Use, now: number) => use.threadDrainsAt - depthMs(THREAD) / 4 > now

export const pausedUntil = (use: Use) =>
  Math.max(use.threadDrainsAt - depthMs(THREAD), use.overrunDrainsAt - depthMs(OVERRUN))
