import { afterCharge } from '@/lib/metering/balance/balance-rules'
import { openBalances } from '@/lib/metering/balance/open-balances'
import { acceptEvents } from '@/lib/webhooks/events/accept-events'
import type { Draft } from '@/lib/webhooks/events/draft'
import type { Transaction } from '@/lib/system/database'
import { storeSteps, type TakenStep } from './store-steps'

/** Stores the steps' states, charges and events in the caller's transaction. */
export async function carryOutSteps(tx: Transaction, steps: TakenStep[], now: number) {
  if (!steps.length) return
  const payers = steps.flatMap(({ partnerId, chargedSeconds }) => (chargedSeconds ? partnerId : []))
  const balances = await openBalances(tx, payers)
  const drafts = steps.flatMap(({ partnerId, events, chargedSeconds }): Draft[] => [
    ...events.map((event) => ({ ...event, partnerId, createdAt: new Date(event.createdAt) })),
    ...balances.change(partnerId, (left) => afterCharge(left, chargedSeconds)),
  ])
  await storeSteps(tx, steps, now)
  await balances.save()
  if (drafts.length) await acceptEvents(tx, [drafts])
}
