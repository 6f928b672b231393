import type { Job } from '@/lib/system/job'
import { finishErasures } from './finish-erasures'

export const erasureJobs: Job[] = [{ name: 'finish-erasures', everyMs: 1000, run: finishErasures }]
