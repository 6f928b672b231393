import type { Outage } from './lesson-clock'

/** Past this many idle times, the lessons are taken to be over after all. */
const LONGEST_IN_IDLE_TIMES = 12

/** Lessons fell silent together if their last reports came within this of the last of all. It allows for one lost. */
export const togetherMs = (idleMs: number) => Math.min(idleMs / 2, 120_000)

/** A platform reports at least once a minute, so a shorter silence is no sign of anything. */
const suspectMs = (idleMs: number) => Math.max(90_000, 0.3 * idleMs)

/** No shorter silence is an outage. A lesson's clock counts whole seconds, and so may be one ahead. */
export const shortestSilenceMs = (idleMs: number) => Math.min(suspectMs(idleMs), idleMs - togetherMs(idleMs)) - 1000

/**
 * The outage that a silence of all lessons since `lastReportAt` amounts to, if any.
 * `quietSince` has a time for each occupied lesson that fell silent then: the earliest two are enough.
 */
export function sharedSilence(lastReportAt: number, quietSince: number[], now: number, idleMs: number): Outage | null {
  if (quietSince.length < 2) return null
  // With a short idle time, the silence is an outage as soon as it would end one of them.
  const knownAt = Math.min(lastReportAt + suspectMs(idleMs), Math.min(...quietSince) + idleMs)
  if (now < knownAt) return null
  return { from: lastReportAt, to: Math.min(now, lastReportAt + LONGEST_IN_IDLE_TIMES * idleMs) }
}
