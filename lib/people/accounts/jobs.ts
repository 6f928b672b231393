import ms from 'ms'
import { db } from '@/lib/system/database'
import type { Job } from '@/lib/system/job'

/** Only tidies: every reader checks the expiry for itself. */
export async function eraseExpired() {
  const where = { expiresAt: { lt: new Date() } }
  await db().signIn.deleteMany({ where })
  await db().oneTimeLink.deleteMany({ where })
  await db().throttle.deleteMany({ where: { expire: where.expiresAt } })
}

export const accountJobs: Job[] = [{ name: 'erase-expired-sign-ins', everyMs: ms('1h'), run: eraseExpired }]
