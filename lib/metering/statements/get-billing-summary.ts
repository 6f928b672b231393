import type { BillingSummary } from '@/lib/contract/statements'
import { getTimeZone } from '@/lib/partners/time-zone'
import { db } from '@/lib/system/database'
import { getBalance } from '../balance/get-balance'
import { findPositions } from '../ledger/find-positions'
import { monthAt } from './calendar'
import { DAY_MS, figuresBetween, forecast, RECENT_DAYS } from './statement-rules'

export async function getBillingSummary(partnerId: string): Promise<BillingSummary> {
  const zone = await getTimeZone(partnerId)
  const { balance_seconds } = await getBalance(partnerId)
  const first = await db().ledgerEntry.findUnique({ where: { partnerId_id: { partnerId, id: 1 } } })
  const now = Date.now()
  const openedAt = first?.bookedAt.getTime() ?? now
  const moments = [now - RECENT_DAYS * DAY_MS, now + 1]
  const [start, end] = await findPositions(moments.map((moment) => ({ partnerId, before: new Date(moment) })))
  return {
    time_zone: zone,
    month: monthAt(now, zone),
    first_month: monthAt(openedAt, zone),
    ...forecast(balance_seconds, figuresBetween(start!, end!).counted_seconds, now - openedAt),
  }
}
