import type { Job } from '@/lib/system/job'
import { mailEnabled } from '@/lib/people/mail/send-mail'
import { partnerByMail, platformByWebhook } from './audiences'
import { raiseAlerts } from './raise-alerts'
import { warnOfOldSecrets } from './warn-of-old-secrets'

export const alertJobs: Job[] = [
  {
    name: 'mail-alerts',
    everyMs: 5000,
    run: async (signal) => mailEnabled() && raiseAlerts(partnerByMail, new Date(), signal),
  },
  {
    name: 'old-secret-warnings',
    everyMs: 5000,
    run: async (signal) => mailEnabled() && warnOfOldSecrets(new Date(), signal),
  },
  { name: 'platform-alerts', everyMs: 5000, run: (signal) => raiseAlerts(platformByWebhook, new Date(), signal) },
]
