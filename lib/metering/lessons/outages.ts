import { db, type Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { mergeOutages, type Clock, type Outage } from './rules/lesson-clock'
import { sharedSilence, shortestSilenceMs, togetherMs } from './rules/shared-silence'

export const HEARTBEAT_MS = 1000

/** A longer gap in the heartbeat is an outage. */
const LONGEST_GAP_MS = 3 * HEARTBEAT_MS

/** Says that this instance is up, and records the outage that this ends, if any. */
export async function recordHeartbeat() {
  const now = Date.now()
  await db().$executeRaw`
    WITH gap AS (
      INSERT INTO outages (started_at, ended_at)
      SELECT at, ${new Date(now)}::timestamptz FROM heartbeat WHERE at < ${new Date(now - LONGEST_GAP_MS)}
      ON CONFLICT (started_at) DO UPDATE SET ended_at = greatest(outages.ended_at, excluded.ended_at)
    )
    INSERT INTO heartbeat (id, at) VALUES (true, ${new Date(now)})
    ON CONFLICT (id) DO UPDATE SET at = greatest(heartbeat.at, excluded.at)`
}

/** The rules count whole seconds. */
export const lessonIdleMs = () => Math.ceil(runtime().settings.lessonIdleMs / 1000) * 1000

/** `last_report` may be this far behind, which spares most commits from writing the one row that all of them share. */
const lastReportLagMs = (idleMs: number) => Math.min(idleMs / 10, 1000)

/** The outages that ended after `since`, and one that no heartbeat has closed yet, as just after a start. */
async function readOutages(tx: Transaction, since: number, now: number) {
  const rows = await tx.$queryRaw<{ is_outage: boolean; started_at: Date; ended_at: Date | null }[]>`
    SELECT true AS is_outage, started_at, ended_at FROM outages WHERE ended_at > ${new Date(Math.max(since, 0))}
    UNION ALL SELECT true, at, NULL FROM heartbeat WHERE id AND at < ${new Date(now - LONGEST_GAP_MS)}
    UNION ALL SELECT false, at, NULL FROM last_report WHERE id`
  return {
    outages: rows.flatMap((row): Outage[] =>
      row.is_outage ? [{ from: row.started_at.getTime(), to: row.ended_at?.getTime() ?? now }] : [],
    ),
    lastReportAt: rows.find((row) => !row.is_outage)?.started_at.getTime() ?? -Infinity,
  }
}

/** The outage that the silence since the last report is, if two occupied lessons fell silent with it. */
async function findSharedSilence(tx: Transaction, lastReportAt: number, now: number, idleMs: number) {
  const from = lastReportAt - togetherMs(idleMs)
  // A timer may be a second before its report. A lesson that has no session has no timer, and rests since its report.
  const rows = await tx.$queryRaw<{ since: Date }[]>`
    (SELECT quiet_since AS since FROM lesson_timers, LATERAL (SELECT state FROM lessons WHERE key = lesson_key LIMIT 1) lesson
      WHERE quiet_since > ${new Date(from - 1000)} AND state -> 'present' <> '[]' AND (state ->> 'receivedAt')::float8 >= ${from}
      ORDER BY quiet_since LIMIT 2)
    UNION ALL (SELECT resting_since FROM lessons
      WHERE resting_since BETWEEN ${new Date(from)} AND ${new Date(lastReportAt + lastReportLagMs(idleMs))}
        AND state -> 'present' <> '[]' AND (state ->> 'receivedAt')::float8 >= ${from}
      ORDER BY resting_since LIMIT 2)`
  const quietSince = rows.map(({ since }) => since.getTime())
  return sharedSilence(lastReportAt, quietSince, now, idleMs)
}

async function lookAround(tx: Transaction, since: number) {
  const [now, idleMs] = [Date.now(), lessonIdleMs()]
  let { outages, lastReportAt } = await readOutages(tx, since, now)
  let silence: Outage | null = null
  if (Number.isFinite(lastReportAt) && now - lastReportAt >= shortestSilenceMs(idleMs)) {
    silence = await findSharedSilence(tx, lastReportAt, now, idleMs)
    // Another instance may just have taken the reports that end it, and recorded it.
    if (!silence) ({ outages, lastReportAt } = await readOutages(tx, since, now))
  }
  const clock: Clock = { now, idleMs, outages: mergeOutages(silence ? [...outages, silence] : outages) }
  return { clock, silence, lastReportAt }
}

/** The time, and the outages that ended after `since` or still last. */
export const readClock = async (tx: Transaction, since: number) => (await lookAround(tx, since)).clock

/** The same for a commit of reports, whose arrival ends a silence. Take the partners' locks first. */
export async function readClockForReports(tx: Transaction, since: number) {
  const { clock, silence, lastReportAt } = await lookAround(tx, since)
  if (silence) {
    await tx.$executeRaw`
      INSERT INTO outages (started_at, ended_at) VALUES (${new Date(silence.from)}, ${new Date(silence.to)})
      ON CONFLICT (started_at) DO UPDATE SET ended_at = greatest(outages.ended_at, excluded.ended_at)`
  }
  if (clock.now - lastReportAt >= lastReportLagMs(clock.idleMs)) {
    await tx.$executeRaw`
      INSERT INTO last_report (id, at) VALUES (true, ${new Date(clock.now)})
      ON CONFLICT (id) DO UPDATE SET at = greatest(last_report.at, excluded.at)`
  }
  return clock
}
