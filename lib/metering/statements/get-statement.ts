import type { Statement } from '@/lib/contract/statements'
import { getTimeZone } from '@/lib/partners/time-zone'
import { findPositions } from '../ledger/find-positions'
import { periodOf } from './calendar'
import { figuresBetween, headingOf } from './statement-rules'

/** Each partner's statement, with the ids of the first and last of the entries that it sums. */
export async function drawStatements(partnerIds: string[], month: string, zone: string) {
  const period = periodOf(month, zone)
  const heading = headingOf(month, zone, period, Date.now())
  const positions = await findPositions(
    partnerIds.flatMap((partnerId) => [period.since, period.until].map((before) => ({ partnerId, before }))),
  )
  return partnerIds.map((_, index) => {
    const [start, end] = [positions[2 * index]!, positions[2 * index + 1]!]
    const statement: Statement = { ...heading, ...figuresBetween(start, end) }
    return { statement, firstId: start.id + 1, lastId: end.id }
  })
}

/** In the partner's own zone, unless another is asked for. */
export async function drawStatement(partnerId: string, month: string, zone?: string) {
  return (await drawStatements([partnerId], month, zone ?? (await getTimeZone(partnerId))))[0]!
}

export const getStatement = async (partnerId: string, month: string, zone?: string) =>
  (await drawStatement(partnerId, month, zone)).statement
