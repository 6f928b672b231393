import { accountJobs } from '@/lib/people/accounts/jobs'
import { alertJobs } from '@/lib/people/alerts/jobs'
import { lessonInstanceJobs, lessonJobs } from '@/lib/metering/lessons/jobs'
import { erasureJobs } from '@/lib/service/partners/jobs'
import { retentionInstanceJobs, retentionJobs } from '@/lib/service/retention/jobs'

/** Run by the engine. */
export const jobs = [...lessonJobs, ...alertJobs, ...accountJobs, ...retentionJobs, ...erasureJobs]

/** Run by every instance itself, whatever the engine. */
export const instanceJobs = [...lessonInstanceJobs, ...retentionInstanceJobs]
