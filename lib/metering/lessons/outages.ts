import type { SqlTransaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { LONGEST_GAP_MS } from './heartbeat'
import { readStates } from './read-states'
import { mergeOutages, type Clock, type Outage } from './rules/lesson-clock'
import { sharedSilence, shortestSilenceMs, togetherMs } from './rules/shared-silence'

/** The rules count whole seconds. */
export const lessonIdleMs = () => Math.ceil(runtime().settings.lessonIdleMs / 1000) * 1000

/** `last_report` may be this far behind, which spares most commits from writing the one row that all of them share. */
const lastReportLagMs = (idleMs: number) => Math.min(idleMs / 10, 1000)

/** The outage that the silence since the last report is, if two occupied lessons fell silent with it. */
async function findSharedSilence(tx: SqlTransaction, lastReportAt: number, now: number, idleMs: number) {
  const from = lastReportAt - togetherMs(idleMs)
  // A lesson that has no session has no timer, and rests since its report.
  const rows = await tx.$queryRaw<{ since: Date }[]>`
    (SELECT quiet_since AS since FROM lesson_timers, LATERAL (SELECT state FROM lessons WHERE key = lesson_key LIMIT 1) lesson
      WHERE state -> 'present' <> '[]' AND (state ->> 'receivedAt')::float8 >= ${from}
      ORDER BY quiet_since LIMIT 2)
    UNION ALL (SELECT resting_since FROM lessons
      WHERE resting_since BETWEEN ${new Date(from)} AND ${new Date(lastReportAt + lastReportLagMs(idleMs))}
        AND state -> 'present' <> '[]' AND (state ->> 'receivedAt')::float8 >= ${from}
      ORDER BY resting_since LIMIT 2)`
  // A timer may be early, but these lessons' idle times began at most a second before their reports.
  const quietSince = rows.map(({ since }) => Math.max(since.getTime(), from - 1000))
  return sharedSilence(lastReportAt, quietSince, now, idleMs)
}

async function readWithClock(tx: SqlTransaction, keys: string[], since: number, now: number) {
  const idleMs = lessonIdleMs()
  let stored = await readStates(tx, keys, since)
  let silence: Outage | null = null
  if (stored.lastReportAt !== null && now - stored.lastReportAt >= shortestSilenceMs(idleMs)) {
    silence = await findSharedSilence(tx, stored.lastReportAt, now, idleMs)
    // Another instance may just have taken the reports that end it, and recorded it.
    if (!silence) stored = await readStates(tx, keys, since)
  }
  const { states, outages, heartbeatAt, lastReportAt } = stored
  if (silence) outages.push(silence)
  // Just after a start, no heartbeat has recorded the gap yet.
  if (heartbeatAt !== null && now - heartbeatAt > LONGEST_GAP_MS) outages.push({ from: heartbeatAt, to: now })
  const clock: Clock = { now, idleMs, outages: mergeOutages(outages) }
  return { states, clock, silence, lastReportAt }
}

/** The time, and the outages that ended after `since` or still last. */
export const readClock = async (tx: SqlTransaction, since: number) =>
  (await readWithClock(tx, [], since, Date.now())).clock

/**
 * The same for a commit of reports, with their lessons' states. It records that they came, which ends a silence.
 * The partners must be locked.
 */
export async function receiveReports(tx: SqlTransaction, keys: string[], since: number, now: number) {
  const { states, clock, silence, lastReportAt } = await readWithClock(tx, keys, since, now)
  if (silence) {
    await tx.$executeRaw`
      INSERT INTO outages (started_at, ended_at) VALUES (${new Date(silence.from)}, ${new Date(silence.to)})
      ON CONFLICT (started_at) DO UPDATE SET ended_at = greatest(outages.ended_at, excluded.ended_at)`
  }
  if (lastReportAt === null || clock.now - lastReportAt >= lastReportLagMs(clock.idleMs)) {
    await tx.$executeRaw`
      INSERT INTO last_report (id, at) VALUES (true, ${new Date(clock.now)})
      ON CONFLICT (id) DO UPDATE SET at = greatest(last_report.at, excluded.at)`
  }
  return { states, clock }
}
