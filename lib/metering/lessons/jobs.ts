import type { Job } from '@/lib/system/job'
import { endIdleLessons } from './end-idle-lessons'
import { HEARTBEAT_MS, recordHeartbeat } from './heartbeat'

export const lessonJobs: Job[] = [
  // It stands for the way that a report takes, so it must not wait behind reads.
  { name: 'heartbeat', everyMs: HEARTBEAT_MS, kind: 'intake', run: recordHeartbeat },
  { name: 'end-lessons', everyMs: 500, run: endIdleLessons },
]
