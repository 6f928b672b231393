import ms from 'ms'
import { db } from '@/lib/system/database'
import { inParts } from '@/lib/system/in-parts'
import type { Job } from '@/lib/system/job'
import { stillGood } from './sign-ins'

const PART = 1000

/** Only tidies: every reader checks the expiry for itself. */
export async function eraseExpired(signal?: AbortSignal) {
  const expired = { lt: new Date() }
  const erasures = [
    () => db().signIn.deleteMany({ where: { NOT: stillGood() }, limit: PART }),
    () => db().oneTimeLink.deleteMany({ where: { expiresAt: expired }, limit: PART }),
    () => db().throttle.deleteMany({ where: { expire: expired }, limit: PART }),
  ]
  for (const erase of erasures) await inParts(async () => (await erase()).count === PART, signal)
}

export const accountJobs: Job[] = [{ name: 'erase-expired-sign-ins', everyMs: ms('1h'), run: eraseExpired }]
