import { accountJobs } from '@/lib/accounts/jobs'
import { alertJobs } from '@/lib/alerts/jobs'
import { lessonInstanceJobs, lessonJobs } from '@/lib/lessons/jobs'
import { retentionInstanceJobs, retentionJobs } from '@/lib/retention/jobs'

/** Run by the engine. */
export const jobs = [...lessonJobs, ...alertJobs, ...accountJobs, ...retentionJobs]

/** Run by every instance itself, whatever the engine. */
export const instanceJobs = [...lessonInstanceJobs, ...retentionInstanceJobs]
