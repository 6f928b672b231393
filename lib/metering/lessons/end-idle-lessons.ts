import { lockPartners } from '@/lib/partners/lock-partners'
import { db, indexedRead, type SqlTransaction } from '@/lib/system/database'
import type { LessonTimer } from '@/lib/system/generated/client'
import { inParts } from '@/lib/system/in-parts'
import { runtime } from '@/lib/system/runtime'
import { sqlTransaction } from '@/lib/system/sql-transaction'
import { beginSteps } from './begin-steps'
import { lessonIdleMs, readClock } from './outages'
import { readStates } from './read-states'
import { endSession } from './rules/end-session'
import { endingCutoff, quietSince, type Clock } from './rules/lesson-clock'
import { stepTo } from './rules/lesson-state'

/** Reports wait for the locks that a part holds, and on the embedded database everything does. */
const partSize = () => (runtime().settings.databaseUrl ? 250 : 25)

async function endSessions(tx: SqlTransaction, timers: LessonTimer[], cutoff: number, clock: Clock) {
  const partners = await lockPartners(
    tx,
    timers.map(({ partnerId }) => partnerId),
  )
  // A report, an erasure or another instance may have come first, so each lesson is judged again under the lock.
  const { states } = await readStates(
    tx,
    timers.map(({ lessonKey }) => lessonKey),
  )
  // Entries are booked when the locks are held, so that none enters a month long after its end.
  const steps = await beginSteps(tx, [...partners], Date.now())
  for (const { partnerId, lessonKey: key } of timers) {
    const state = partners.has(partnerId) ? states.get(key) : undefined
    if (!state?.session) continue
    // Where the timer was only early, storing the lesson as it is sets that right.
    steps.take({ partnerId, key, ...(quietSince(state) <= cutoff ? endSession(state, clock) : stepTo(state)) })
  }
  await steps.save()
}

/** Says whether more may be due. */
async function endPart() {
  const timers = await db().lessonTimer.findMany({
    where: { quietSince: { lte: new Date(Date.now() - lessonIdleMs()) } },
    orderBy: { quietSince: 'asc' },
    take: partSize(),
  })
  const oldest = timers[0]?.quietSince.getTime()
  if (oldest === undefined) return false
  const clock = await indexedRead((tx) => readClock(tx, oldest))
  const cutoff = endingCutoff(clock)
  if (cutoff === null) return false
  const due = timers.filter((timer) => timer.quietSince.getTime() <= cutoff)
  // It makes events, as a report does. Held to a job's share, a busy hour's ends would come many seconds late.
  if (due.length) await sqlTransaction((tx) => endSessions(tx, due, cutoff, clock), 'intake')
  return due.length === partSize()
}

/** Ends every session whose lesson has been empty or silent for `LESSON_IDLE`. */
export const endIdleLessons = (signal?: AbortSignal) => inParts(endPart, signal)
