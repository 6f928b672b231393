import type { Job } from '@/lib/system/job'

export const lessonJobs: Job[] = []

export const lessonInstanceJobs: Job[] = []
