import { setTimeout as sleep } from 'node:timers/promises'
import { eraseOldLessons } from '@/lib/metering/lessons/erase-old-lessons'
import { runtime } from '@/lib/system/runtime'
import { eraseDeletedEndpoints } from './erase-deleted-endpoints'
import { eraseOldCounts } from './erase-old-counts'
import { eventErasures } from './event-erasures'

async function* inBatches(limit: number, erase: (limit: number) => Promise<number>) {
  while ((await erase(limit)) >= limit) yield
}

/** Erases what has outlived RETENTION, until that is done or it must stop. Says whether it is done. */
export async function applyRetention(mustStop: () => boolean) {
  const before = new Date(Date.now() - runtime().settings.retentionMs)
  // The tasks take turns, a batch each, so that no partner's mass of rows holds up the rest.
  const tasks = [
    inBatches(200, (limit) => eraseOldLessons(before, limit)),
    inBatches(2000, eraseOldCounts),
    inBatches(10, (limit) => eraseDeletedEndpoints(before, limit)),
    ...(await eventErasures(before)),
  ]
  while (tasks.length && !mustStop()) {
    const task = tasks.shift()!
    const startedAt = performance.now()
    if (!(await task.next()).done) tasks.push(task)
    // Resting as long as a batch took leaves deliveries at least half of the database's time.
    await sleep(Math.min(performance.now() - startedAt, 1000))
  }
  return !tasks.length
}
