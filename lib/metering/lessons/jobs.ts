import type { Job } from '@/lib/system/job'
import { endIdleLessons } from './end-idle-lessons'
import { PULSE_MS, recordPulse } from './outages'

export const lessonJobs: Job[] = [{ name: 'end-lessons', everyMs: 500, run: endIdleLessons }]

// A gap in a cron's runs could not tell an outage of ours from one of Inngest's, nor show one of under a minute.
export const lessonInstanceJobs: Job[] = [{ name: 'pulse', everyMs: PULSE_MS, run: recordPulse }]
