import type { Job } from '@/lib/system/job'
import { finishCancellations } from './finish-cancellations'
import { finishRecoveries } from './finish-recoveries'
import { eraseUnusedLines } from './order/erase-unused-lines'
import { finishLiningUp } from './order/finish-lining-up'

export const deliveryJobs: Job[] = [
  { name: 'finish-cancellations', everyMs: 1000, run: finishCancellations },
  { name: 'finish-recoveries', everyMs: 1000, run: finishRecoveries },
  { name: 'finish-lining-up', everyMs: 1000, run: finishLiningUp },
  { name: 'erase-unused-lines', everyMs: 5000, run: eraseUnusedLines },
]
