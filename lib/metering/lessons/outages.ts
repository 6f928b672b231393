import { db, type Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import type { Clock } from './rules/lesson-clock'

export const PULSE_MS = 1000

/** A longer gap in the pulse is an outage. */
const LONGEST_GAP_MS = 3 * PULSE_MS

/** Says that this instance is up, and records the outage that this ends, if any. */
export async function recordPulse() {
  const now = Date.now()
  await db().$executeRaw`
    WITH gap AS (
      INSERT INTO outages (started_at, ended_at)
      SELECT at, ${new Date(now)}::timestamptz FROM pulse WHERE at < ${new Date(now - LONGEST_GAP_MS)}
      ON CONFLICT DO NOTHING
    )
    INSERT INTO pulse (id, at) VALUES (true, ${new Date(now)})
    ON CONFLICT (id) DO UPDATE SET at = greatest(pulse.at, excluded.at)`
}

/** The rules count whole seconds. */
export const lessonIdleMs = () => Math.ceil(runtime().settings.lessonIdleMs / 1000) * 1000

/** The time, and the outages that ended after `since`: also one that no pulse has closed yet, as just after a start. */
export async function readClock(tx: Transaction, since: number): Promise<Clock> {
  const now = Date.now()
  const rows = await tx.$queryRaw<{ started_at: Date; ended_at: Date | null }[]>`
    SELECT started_at, ended_at FROM outages WHERE ended_at > ${new Date(Math.max(since, 0))}
    UNION ALL SELECT at, NULL FROM pulse WHERE at < ${new Date(now - LONGEST_GAP_MS)}
    ORDER BY started_at`
  const outages = rows.map((row) => ({ from: row.started_at.getTime(), to: row.ended_at?.getTime() ?? now }))
  return { now, idleMs: lessonIdleMs(), outages }
}
