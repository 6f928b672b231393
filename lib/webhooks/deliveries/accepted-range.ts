import { db } from '@/lib/system/database'

/**
 * The id of the partner's first event accepted at or after a moment, or an id above all if there is none.
 * Both rise together under the partner's lock, so a span of time is a span of ids, which the indexes can walk.
 */
export async function firstEventIdSince(partnerId: string, moment: Date) {
  const first = await db().event.findFirst({
    where: { partnerId, acceptedAt: { gte: moment } },
    orderBy: [{ acceptedAt: 'asc' }, { id: 'asc' }],
    select: { id: true },
  })
  return first?.id ?? BigInt(Number.MAX_SAFE_INTEGER)
}
