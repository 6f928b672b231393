import { accountJobs } from '@/lib/people/accounts/jobs'
import { alertJobs } from '@/lib/people/alerts/jobs'
import { mailJobs } from '@/lib/people/mail/jobs'
import { lessonJobs } from '@/lib/metering/lessons/jobs'
import { endpointCheckJobs } from '@/lib/service/endpoint-checks/run-waiting-checks'
import { storedAnswersJob } from '@/lib/service/idempotency/jobs'
import { erasureJobs } from '@/lib/service/partners/jobs'
import { retentionJobs } from '@/lib/service/retention/jobs'
import { dailyBackupJob } from '@/lib/system/backups/back-up-daily'
import { instanceJob } from '@/lib/service/status/report-instance'
import { vacuumJob } from '@/lib/system/embedded/tend-embedded-database'
import { deliveryJobs } from '@/lib/webhooks/deliveries/jobs'
import { eventIdJobs } from '@/lib/webhooks/event-ids/jobs'
import { outboxJob } from '@/lib/webhooks/events/platform-outbox'
import { searchJobs } from '@/lib/webhooks/search/jobs'

/** Every instance runs them all. */
export const jobs = [
  ...lessonJobs,
  ...alertJobs,
  ...mailJobs,
  outboxJob,
  ...accountJobs,
  ...retentionJobs,
  vacuumJob,
  dailyBackupJob,
  ...erasureJobs,
  ...deliveryJobs,
  ...eventIdJobs,
  ...endpointCheckJobs,
  ...searchJobs,
  storedAnswersJob,
  instanceJob,
]
