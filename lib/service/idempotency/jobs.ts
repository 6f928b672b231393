import ms from 'ms'
import { db } from '@/lib/system/database'
import { inParts } from '@/lib/system/in-parts'
import type { Job } from '@/lib/system/job'

const PART = 500

async function eraseSome() {
  const { count } = await db().storedAnswer.deleteMany({ where: { expiresAt: { lt: new Date() } }, limit: PART })
  return count === PART
}

export const storedAnswersJob: Job = {
  name: 'erase-expired-answers',
  everyMs: ms('10m'),
  run: (signal) => inParts(eraseSome, signal),
}
