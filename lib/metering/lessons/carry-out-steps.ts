import type { Transaction } from '@/lib/system/database'
import type { Charge } from '../ledger/ledger-rules'
import { openBooks } from '../ledger/open-books'
import { sessionIdOf } from './lesson-keys'
import type { Session } from './rules/lesson-state'
import { storeSteps, type TakenStep } from './store-steps'

/**
 * Stores the steps' states, charges, entries and events in the caller's transaction.
 * Returns the partner's balance after each step.
 */
export async function carryOutSteps(tx: Transaction, steps: TakenStep[], now: number) {
  if (!steps.length) return []
  const books = await openBooks(
    tx,
    steps.map(({ partnerId }) => partnerId),
  )
  // A session may take several steps in one commit, each made before the one before it was charged.
  const charges = new Map<string, Charge>()
  function chargeOf(key: string, { startedAt, chargedSeconds = 0, uncoveredSeconds = 0 }: Session) {
    const name = `${key}/${startedAt}`
    if (!charges.has(name)) charges.set(name, { chargedSeconds, uncoveredSeconds })
    return charges.get(name)!
  }

  const balances = steps.map(({ partnerId, key, state, events, ended, chargedSeconds }) => {
    books.addEvents(events.map((event) => ({ ...event, partnerId, createdAt: new Date(event.createdAt) })))
    const data = events.find((event) => event.type === 'lesson.ended')?.data
    if (ended && data) {
      const session = { sessionId: sessionIdOf(key, ended.startedAt), countedSeconds: ended.countedSeconds }
      books.post(partnerId, { kind: 'lesson', ...session, ...chargeOf(key, ended), data }, now)
    }
    if (state.session) {
      const total = chargeOf(key, state.session)
      const added = books.charge(partnerId, chargedSeconds)
      total.chargedSeconds += added.chargedSeconds
      total.uncoveredSeconds += added.uncoveredSeconds
      Object.assign(state.session, total)
    }
    return books.accountOf(partnerId).left
  })
  await storeSteps(tx, steps, now)
  await books.save()
  return balances
}
