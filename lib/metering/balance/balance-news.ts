import type { EventContent } from '@/lib/contract/events'
import type { PlatformNews } from '@/lib/webhooks/events/platform-outbox'
import type { Change } from '../ledger/ledger-rules'
import { balanceEvents, inBothUnits, type SecondsLeft } from './balance-rules'

/** What the platform hears of one step of a partner's balance, in order. */
export function balanceNews(partnerId: string, before: SecondsLeft, after: SecondsLeft): PlatformNews[] {
  if (after === null) return []
  const data = inBothUnits(after)
  if (before === 0 && after > 0) return [{ partnerId, type: 'partner.balance_restored', data }]
  return balanceEvents(before, after).map(({ type }) => ({
    partnerId,
    type: type === 'balance.low' ? 'partner.balance_low' : 'partner.balance_exhausted',
    data,
  }))
}

/** The `balance.changed` of a change whose entry has these `seconds`. A lesson or an opening balance has none. */
export function changeEvents(change: Change, seconds: number, after: SecondsLeft): EventContent<'balance.changed'>[] {
  if (change.kind === 'lesson' || change.kind === 'opening' || after === null) return []
  const data = { kind: change.kind, seconds, reason: change.reason ?? null, ...inBothUnits(after) }
  return [{ type: 'balance.changed', data }]
}
