import { PLATFORM_ID } from '@/lib/contract/event-types'
import { lockPartners } from '@/lib/partners/lock-partners'
import type { Transaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'

/**
 * Erases some of the platform's own events about a partner, and says whether more may be left. They hold its balance
 * and URLs, and one that was still being retried would be taken for news of the next partner with that id.
 */
export async function eraseEventsAbout(tx: Transaction, partnerId: string, limit: number) {
  const about = { partnerId: PLATFORM_ID, lessonKey: searchKey(partnerId) }
  const ids = (await tx.event.findMany({ where: about, select: { id: true }, take: limit })).map(({ id }) => id)
  if (!ids.length) return false
  await lockPartners(tx, [PLATFORM_ID])
  await tx.$executeRaw`SELECT FROM endpoints WHERE partner_id = ${PLATFORM_ID} ORDER BY id FOR NO KEY UPDATE`
  // Without its lease, an attempt that is under way is not recorded.
  await tx.$executeRaw`
    DELETE FROM leases WHERE (endpoint_id, delivery_id) IN (
      SELECT endpoint_id, id FROM deliveries WHERE partner_id = ${PLATFORM_ID} AND event_id = ANY(${ids}::bigint[]))`
  // They are a whole line of an ordered endpoint, so nothing that stays was waiting for them.
  await tx.$executeRaw`
    DELETE FROM line_places WHERE event_id = ANY(${ids}::bigint[]) AND line = line_of(NULL, NULL, ${about.lessonKey})
      AND ordering_id = ANY(ARRAY(SELECT ordering_id FROM endpoints WHERE partner_id = ${PLATFORM_ID}))`
  await tx.event.deleteMany({ where: { partnerId: PLATFORM_ID, id: { in: ids } } })
  return ids.length === limit
}
