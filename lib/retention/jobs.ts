import type { Job } from '@/lib/system/job'

export const retentionJobs: Job[] = []
