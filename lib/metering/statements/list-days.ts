import type { DayStatement } from '@/lib/contract/statements'
import { getTimeZone } from '@/lib/partners/time-zone'
import { findPositions } from '../ledger/find-positions'
import { daysOf } from './calendar'
import { figuresBetween } from './statement-rules'

export async function listDays(partnerId: string, month: string, zone?: string): Promise<{ data: DayStatement[] }> {
  const days = daysOf(month, zone ?? (await getTimeZone(partnerId)))
  const midnights = [days[0]!.since, ...days.map(({ until }) => until)]
  const positions = await findPositions(midnights.map((before) => ({ partnerId, before })))
  const begun = days.filter(({ since }) => since.getTime() <= Date.now())
  return { data: begun.map(({ date }, day) => ({ date, ...figuresBetween(positions[day]!, positions[day + 1]!) })) }
}
