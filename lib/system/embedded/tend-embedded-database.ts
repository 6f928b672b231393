import { db } from '../database'
import type { Job } from '../job'
import { runtime } from '../runtime'
import { isBeingCopied } from './snapshot'

/** Bounds the log on disk, the recovery after a crash, and how long one checkpoint holds up queries. */
const CHECKPOINT_AFTER_BYTES = 64 * 2 ** 20

/**
 * The thresholds grow with the table, as autovacuum's do, so the cost of a row stays level: a small, hot table is
 * vacuumed every few seconds, and a large one seldom. A table that changes slowly is analysed at autovacuum's own
 * threshold, at most once a minute. The counts of changes do not outlast the process, so its size is looked at too.
 */
const findNeglectedTables = () => db().$queryRaw<{ name: string; vacuum: boolean; analyze: boolean }[]>`
  SELECT * FROM (
    SELECT oid::regclass::text AS name,
      pg_stat_get_dead_tuples(oid) > 1000 + reltuples / 10 OR pg_stat_get_ins_since_vacuum(oid) > 20000 + reltuples / 10
        OR age(relfrozenxid) > current_setting('autovacuum_freeze_max_age')::int AS "vacuum",
      relnamespace = 'public'::regnamespace AND changes > 0 AND (changes > 5000 + reltuples / 5
        OR coalesce(pg_stat_get_last_analyze_time(oid) < statement_timestamp() - interval '1 minute', true)
          AND (changes > 50 + reltuples / 10 OR pg_relation_size(oid) / 8192 > 2 + relpages * 1.1)) AS "analyze"
    FROM pg_class, pg_stat_get_mod_since_analyze(oid) changes WHERE relkind = 'r') tables
  WHERE "vacuum" OR "analyze"`

/** The embedded database has no background process, so this does the work of autovacuum and the checkpointer. */
export async function tendEmbeddedDatabase(signal: AbortSignal) {
  // One statement at a time: whatever waits for the only connection gets it in between.
  for (const { name, vacuum, analyze } of await findNeglectedTables()) {
    if (signal.aborted) return
    if (vacuum) await db().$executeRawUnsafe(`VACUUM ${name}`)
    if (analyze) await db().$executeRawUnsafe(`ANALYZE ${name}`)
  }
  const [{ due }] = await db().$queryRaw<[{ due: boolean }]>`
    SELECT pg_current_wal_insert_lsn() - redo_lsn > ${CHECKPOINT_AFTER_BYTES}::int
      OR checkpoint_time < statement_timestamp() - interval '5 minutes' AS due
    FROM pg_control_checkpoint()`
  if (due && !(await isBeingCopied(runtime().settings.dataDir))) await db().$executeRaw`CHECKPOINT`
}

export const vacuumJob: Job = {
  name: 'vacuum',
  everyMs: 1000,
  async run(signal) {
    if (!runtime().settings.databaseUrl) await tendEmbeddedDatabase(signal)
  },
}
