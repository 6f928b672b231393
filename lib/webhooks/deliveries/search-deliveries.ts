import type { DeliveryQuery } from '@/lib/contract/deliveries'
import { indexedRead, ROWS_AT_ONCE } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import { searchByPart } from '../search/find-events-by-part'
import type { FindDeliveries, FoundDelivery } from './find-deliveries'

/** The portal's page or the API's path, with whatever a chat or a sentence has left around it. */
const DELIVERY_LINK = /^\W*(?:\S*\/)?deliveries\/(\d{1,15})(?!\w)/i

const safeInteger = (text: string) => (/^\d+$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : null)

async function isWholeId(partnerId: string, { eventId, key }: { eventId: number | null; key: string }) {
  const [{ found }] = await indexedRead(
    (tx) => tx.$queryRaw<[{ found: boolean }]>`
      SELECT EXISTS (SELECT FROM events WHERE partner_id = ${partnerId} AND id = ${eventId}::bigint)
        OR EXISTS (SELECT FROM events WHERE partner_id = ${partnerId} AND lesson_key = ${key})
        OR EXISTS (SELECT FROM events WHERE partner_id = ${partnerId} AND external_key = ${key}) AS found`,
  )
  return found
}

/** The filters and the search take turns to skip ahead, so whichever matches less sets the pace. */
async function findByPart(partnerId: string, part: string, find: FindDeliveries, limit: number) {
  const step = await searchByPart(partnerId, part)
  const found: FoundDelivery[] = []
  let upToEvent: number | undefined
  while (found.length < limit && upToEvent !== 0) {
    const [next] = await find(1, { upToEvent })
    if (!next) break
    const { eventIds, restUpTo } = await step(Number(next.event_id))
    const left = [...new Set(eventIds)].sort((a, b) => b - a)
    while (left.length && found.length < limit) {
      found.push(...(await find(limit - found.length, { eventIds: left.splice(0, ROWS_AT_ONCE) })))
    }
    upToEvent = restUpTo
  }
  return found
}

/** With `auto`, a whole id finds only its own deliveries, so that `lesson-1` does not bring `lesson-10`. */
export async function searchDeliveries(
  partnerId: string,
  { q, match = 'whole' }: { q: string; match: DeliveryQuery['match'] },
  find: FindDeliveries,
  limit: number,
) {
  const whole = { eventId: safeInteger(q), key: searchKey(q) }
  if (match === 'auto' ? await isWholeId(partnerId, whole) : match === 'whole') return find(limit, { whole })
  const linked = DELIVERY_LINK.exec(q)?.[1]
  return linked ? find(limit, { deliveryId: Number(linked) }) : findByPart(partnerId, q, find, limit)
}
