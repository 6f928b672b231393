import { eraseOldLessons } from '@/lib/metering/lessons/erase-old-lessons'
import { inParts } from '@/lib/system/in-parts'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { runtime } from '@/lib/system/runtime'
import { eraseDeletedEndpoints } from './erase-deleted-endpoints'
import { erasureOfOldCounts } from './erase-old-counts'
import { searchForOldEvents } from './event-erasures'

/** Makes a `part` of a function that erases up to `limit` rows and says how many went. */
function partOf(erase: (limit: number) => Promise<number>, sized = createPartSizer()) {
  return () => partTransaction(() => sized(async (limit) => (await erase(limit)) >= limit))
}

/** Erases what has outlived RETENTION, until that is done or it must stop. Says whether it is done. */
export async function applyRetention(mustStop: () => boolean) {
  const before = new Date(Date.now() - runtime().settings.retentionMs)
  // The tasks take turns, a part each, so that no partner's mass of rows holds up the rest.
  const tasks: (() => Promise<boolean>)[] = [
    searchForOldEvents(before, (task) => tasks.push(task)),
    partOf((limit) => eraseOldLessons(before, limit)),
    partOf((limit) => eraseDeletedEndpoints(before, limit), createPartSizer(2, 100)),
    erasureOfOldCounts(),
  ]
  await inParts(async () => {
    if (mustStop()) return false
    const task = tasks.shift()!
    if (await task()) tasks.push(task)
    return tasks.length > 0
  })
  return !tasks.length
}
