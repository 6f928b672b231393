import type { Job } from '@/lib/system/job'

export const alertJobs: Job[] = []
