import { eraseOldLessons } from '@/lib/metering/lessons/erase-old-lessons'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { roundRobin } from '@/lib/system/round-robin'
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
  const tasks = new Map<string, () => Promise<boolean>>()
  let added = 0
  const add = (task: () => Promise<boolean>) => void tasks.set(String(added++), task)
  add(searchForOldEvents(before, add))
  add(partOf((limit) => eraseOldLessons(before, limit)))
  add(partOf((limit) => eraseDeletedEndpoints(before, limit), createPartSizer(2, 100)))
  add(erasureOfOldCounts())

  const stopping = new AbortController()
  const nextPartOf = (id: string) => async () => {
    if (mustStop()) stopping.abort()
    else if (!(await tasks.get(id)!())) tasks.delete(id)
    return tasks.has(id)
  }
  // The tasks take turns, so that no partner's mass of rows holds up the rest.
  await roundRobin(async () => [...tasks.keys()], nextPartOf, stopping.signal)
  return !tasks.size
}
