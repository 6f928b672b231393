import type { Job } from '@/lib/system/job'
import { sendDueMails } from './mail-queue'
import { mailEnabled } from './send-mail'

export const mailJobs: Job[] = [
  { name: 'send-mail', everyMs: 1000, run: async (signal) => mailEnabled() && sendDueMails(signal) },
]
