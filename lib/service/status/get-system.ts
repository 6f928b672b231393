import { formatTime } from '@/lib/contract/fields'
import type { System } from '@/lib/contract/operations/system'
import { readBackupStatus } from '@/lib/system/backups/read-backup-status'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { measureBacklog } from '@/lib/webhooks/deliveries/measure-backlog'
import { mergeJobs } from './merge-jobs'
import { describeInstance, REPORT_EVERY_MS, type Report } from './report-instance'

async function listInstances() {
  // This one speaks for itself, since on a full disk it could not report.
  const own = describeInstance()
  const others = await db().$queryRaw<{ report: Report; seenAt: Date; lost: boolean }[]>`
    SELECT report, seen_at AS "seenAt", seen_at < now() - ${3 * REPORT_EVERY_MS} * interval '1 ms' AS lost
    FROM instances WHERE id <> ${own.id}`
  return [{ report: own, seenAt: new Date(), lost: false }, ...others]
    .map(({ report: { jobs, ...instance }, seenAt, lost }) => ({
      instance: { ...instance, seen_at: formatTime(seenAt), lost },
      jobs: lost ? [] : jobs,
    }))
    .sort(({ instance: a }, { instance: b }) => b.started_at.localeCompare(a.started_at) || a.id.localeCompare(b.id))
}

async function describeDatabase() {
  const [database] = await db().$queryRaw<[{ version: string; bytes: number }]>`
    SELECT split_part(current_setting('server_version'), ' ', 1) AS version,
      pg_database_size(current_database())::float8 AS bytes`
  return { embedded: !runtime().settings.databaseUrl, ...database }
}

async function describeBackups() {
  const { daily, last, failure } = await readBackupStatus()
  return {
    daily,
    last: last && { taken_at: formatTime(last.takenAt), file: last.file, bytes: last.bytes },
    failure: failure && { at: formatTime(failure.at), message: failure.message },
  }
}

export async function getSystem(): Promise<System> {
  const instances = await listInstances()
  const { pending, oldestDueSeconds, failingEndpoints } = await measureBacklog()
  const outages = await db().outage.findMany({ orderBy: { endedAt: 'desc' }, take: 10 })
  return {
    instances: instances.map(({ instance }) => instance),
    backlog: { pending, oldest_due_seconds: oldestDueSeconds, failing_endpoints: failingEndpoints },
    jobs: mergeJobs(instances.flatMap(({ jobs }) => jobs)),
    outages: outages.map(({ startedAt, endedAt }) => ({
      started_at: formatTime(startedAt),
      ended_at: formatTime(endedAt),
    })),
    database: await describeDatabase(),
    backups: await describeBackups(),
  }
}
