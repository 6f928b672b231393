import type { Job } from '@/lib/system/job'
import { endIdleLessons } from './end-idle-lessons'
import { PULSE_MS, recordPulse } from './outages'

export const lessonJobs: Job[] = [
  // It stands for the way that a report takes, so it must not wait behind reads.
  { name: 'pulse', everyMs: PULSE_MS, kind: 'intake', run: recordPulse },
  { name: 'end-lessons', everyMs: 500, run: endIdleLessons },
]
