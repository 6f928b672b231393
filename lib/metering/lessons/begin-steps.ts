import type { SqlTransaction } from '@/lib/system/database'
import { openBooks } from '../ledger/open-books'
import { sessionIdOf } from './lesson-keys'
import { secondsOf } from './rules/lesson-state'
import { storeSteps, type TakenStep } from './store-steps'

/** Gathers the steps of these partners' lessons, which must be locked, to be saved in the caller's transaction. */
export async function beginSteps(tx: SqlTransaction, partnerIds: string[], now: number) {
  const books = await openBooks(tx, partnerIds)
  const steps: TakenStep[] = []

  return {
    balanceOf: (partnerId: string) => books.accountOf(partnerId).left,
    /** Books the step, and adds its charge to its session. Take it before the lesson's next step is made. */
    take(step: TakenStep) {
      const { partnerId, key, state, events, ended } = step
      steps.push(step)
      books.addEvents(events.map((event) => ({ ...event, partnerId, createdAt: new Date(event.createdAt) })))

      const data = events.find((event) => event.type === 'lesson.ended')?.data
      if (ended && data) {
        const sessionId = sessionIdOf(key, ended.startedAt)
        books.post(partnerId, { kind: 'lesson', sessionId, data, ...secondsOf(ended) }, now)
      }
      if (state.session && step.chargedSeconds) {
        const [before, added] = [secondsOf(state.session), books.charge(partnerId, step.chargedSeconds)]
        state.session.chargedSeconds = before.chargedSeconds + added.chargedSeconds
        state.session.uncoveredSeconds = before.uncoveredSeconds + added.uncoveredSeconds
      }
    },
    async save() {
      await Promise.all([storeSteps(tx, steps, now), books.save()])
    },
  }
}
