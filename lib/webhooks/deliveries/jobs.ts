import type { Job } from '@/lib/system/job'
import { finishCancellations } from './finish-cancellations'
import { finishRecoveries } from './finish-recoveries'

export const deliveryJobs: Job[] = [
  { name: 'finish-cancellations', everyMs: 1000, run: finishCancellations },
  { name: 'finish-recoveries', everyMs: 1000, run: finishRecoveries },
]
