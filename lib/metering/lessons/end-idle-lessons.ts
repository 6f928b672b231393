import { lockPartners } from '@/lib/partners/lock-partners'
import { db, transaction, type Transaction } from '@/lib/system/database'
import type { LessonTimer } from '@/lib/system/generated/client'
import { carryOutSteps } from './carry-out-steps'
import { lessonIdleMs, readClock } from './outages'
import { readStates } from './read-states'
import { endSession } from './rules/end-session'
import { endingCutoff, quietSince, type Clock } from './rules/lesson-clock'

/** Reports wait for the locks that a part holds. */
const PART = 500

async function endPart(tx: Transaction, timers: LessonTimer[], cutoff: number, clock: Clock) {
  const partners = await lockPartners(
    tx,
    timers.map(({ partnerId }) => partnerId),
  )
  // A report, an erasure or another instance may have come first, so each lesson is judged again under the lock.
  const states = await readStates(
    tx,
    timers.map(({ lessonKey }) => lessonKey),
  )
  const steps = timers.flatMap(({ partnerId, lessonKey: key }) => {
    const state = partners.has(partnerId) ? states.get(key) : undefined
    return state?.session && quietSince(state) <= cutoff ? { ...endSession(state, clock), partnerId, key } : []
  })
  return carryOutSteps(tx, steps, clock.now)
}

/** Ends every session whose lesson has been empty or silent for `LESSON_IDLE`. */
export async function endIdleLessons(signal?: AbortSignal) {
  while (!signal?.aborted) {
    const timers = await db().lessonTimer.findMany({
      where: { quietSince: { lte: new Date(Date.now() - lessonIdleMs()) } },
      orderBy: { quietSince: 'asc' },
      take: PART,
    })
    if (!timers[0]) return
    const clock = await readClock(db(), timers[0].quietSince.getTime())
    const cutoff = endingCutoff(clock)
    if (cutoff === null) return
    const due = timers.filter((timer) => timer.quietSince.getTime() <= cutoff)
    if (due.length) await transaction((tx) => endPart(tx, due, cutoff, clock))
    if (due.length < PART) return
  }
}
