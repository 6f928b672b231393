import type { Job } from '@/lib/system/job'
import { mailEnabled } from '@/lib/people/mail/send-mail'
import { partnerByMail, platformByWebhook } from './audiences'
import { raiseAlerts } from './raise-alerts'
import { sendAlertMails } from './send-alert-mails'

export async function mailAlerts(signal: AbortSignal, clock = () => new Date()) {
  if (!mailEnabled()) return
  await raiseAlerts(partnerByMail, clock(), signal)
  await sendAlertMails(clock, signal)
}

export const alertJobs: Job[] = [
  { name: 'mail-alerts', everyMs: 5000, run: (signal) => mailAlerts(signal) },
  { name: 'platform-alerts', everyMs: 5000, run: (signal) => raiseAlerts(platformByWebhook, new Date(), signal) },
]
