import { LARGEST_INT32 } from '@/lib/contract/limits'
import { db } from '@/lib/system/database'
import type { Job } from '@/lib/system/job'
import { runtime } from '@/lib/system/runtime'
import { issuedIds } from './issued-ids'
import { measureEventIds } from './measure-event-ids'

const WARNINGS = {
  near: 'event ids are over half way to the end of 32 bits: have partners move them to 64-bit columns',
  past: 'event ids have outgrown 32 bits: receivers with 32-bit columns now refuse events',
}

/** Shows that the service is up, so that time without events is no gap and costs no ids. */
export const watchEventIds = () =>
  db().$queryRaw`SELECT skipped FROM watch_event_ids(issued => ${issuedIds().highest}::bigint)`

export async function warnOfLargeIds() {
  const { lastId, warning } = await measureEventIds()
  if (warning) runtime().log.warn({ last_event_id: lastId, limit: LARGEST_INT32 }, WARNINGS[warning])
}

export const eventIdJobs: Job[] = [
  { name: 'watch-event-ids', everyMs: 10_000, kind: 'intake', run: watchEventIds },
  { name: 'warn-of-large-ids', everyMs: 3_600_000, run: warnOfLargeIds },
]
