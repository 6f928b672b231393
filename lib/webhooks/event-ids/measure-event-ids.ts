import { LARGEST_INT32 } from '@/lib/contract/limits'
import { db } from '@/lib/system/database'

const WARN_FROM = 2 ** 30
const WARN_AFTERWARDS_MS = 30 * 86_400_000

/** The last id as of a few seconds ago, and whether receivers with 32-bit columns are at risk. */
export async function measureEventIds() {
  const { seenId, seenAt, smallAt } = await db().eventIdWatch.findUniqueOrThrow({ where: { onlyRow: true } })
  const lastId = Number(seenId)
  if (lastId <= LARGEST_INT32) return { lastId, warning: lastId >= WARN_FROM ? ('near' as const) : null }
  // Where ids have long been large, receivers take them, and there is nothing to do.
  const isNews = smallAt && seenAt.getTime() - smallAt.getTime() < WARN_AFTERWARDS_MS
  return { lastId, warning: isNews ? ('past' as const) : null }
}
