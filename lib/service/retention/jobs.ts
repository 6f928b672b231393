import type { Job } from '@/lib/system/job'
import { perProcess, runtime } from '@/lib/system/runtime'
import { applyRetention } from './apply-retention'

const LONGEST_REST_MS = 30_000
const LONGEST_RUN_MS = 30_000

const schedule = perProcess('retention schedule', () => ({ restUntil: 0 }))

/** Rests for a tenth of RETENTION, so that a short one can be watched at work. */
async function applyRetentionIfDue(signal: AbortSignal) {
  if (Date.now() < schedule().restUntil) return
  const endAt = Date.now() + LONGEST_RUN_MS
  if (await applyRetention(() => signal.aborted || Date.now() > endAt)) {
    schedule().restUntil = Date.now() + Math.min(runtime().settings.retentionMs / 10, LONGEST_REST_MS)
  }
}

export const retentionJobs: Job[] = [{ name: 'retention', everyMs: 1000, run: applyRetentionIfDue }]
