import { db } from '@/lib/system/database'
import { ANNOUNCE_AGAIN_MS } from './rules/apply-report'

/**
 * Erases up to `limit` sessions and lessons that were over before `before`, with the names of their people.
 * Returns how many: fewer than `limit` means that none is left. An open session always stays.
 */
export async function eraseOldLessons(before: Date, limit: number): Promise<number> {
  const sessions = await db().$executeRaw`
    DELETE FROM lesson_sessions WHERE id = ANY(ARRAY(
      SELECT id FROM lesson_sessions WHERE closed_at < ${before} ORDER BY closed_at LIMIT ${limit} FOR UPDATE SKIP LOCKED))`

  // However short the retention, nobody is announced twice in 6 hours.
  const forgetBefore = new Date(Math.min(before.getTime(), Date.now() - ANNOUNCE_AGAIN_MS))
  const lessons = await db().$executeRaw`
    DELETE FROM lessons WHERE key = ANY(ARRAY(
      SELECT key FROM lessons WHERE resting_since < ${forgetBefore} ORDER BY resting_since
      LIMIT ${limit - sessions} FOR UPDATE SKIP LOCKED))`

  await db().$executeRaw`
    DELETE FROM outages WHERE ended_at < least(${forgetBefore}, (SELECT min(quiet_since) FROM lesson_timers))`
  return sessions + lessons
}
