import { randomUUID } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { formatTime } from '@/lib/contract/fields'
import type { System } from '@/lib/contract/operations/system'
import { db } from '@/lib/system/database'
import type { Job } from '@/lib/system/job'
import { jobRuns } from '@/lib/system/repeat-job'
import { perProcess, runtime } from '@/lib/system/runtime'

export const REPORT_EVERY_MS = 10_000

/** Instances of other releases read this, so add fields to it and change none. */
export type Report = Omit<System['instances'][number], 'seen_at' | 'lost'> & Pick<System, 'jobs'>

const identity = perProcess('instance', () => ({
  id: randomUUID(),
  host: hostname(),
  version: (JSON.parse(readFileSync(join(runtime().root, 'package.json'), 'utf8')) as { version: string }).version,
  node_version: process.versions.node,
  started_at: formatTime(new Date(performance.timeOrigin)),
}))

export function describeInstance(): Report {
  const { engine } = runtime()
  const { host } = identity()
  const jobs = [...jobRuns()].map(([name, { everyMs, runningSince, last }]) => ({
    name,
    every_seconds: everyMs / 1000,
    running_since: formatTime(runningSince ?? null),
    last_run: last
      ? { ended_at: formatTime(last.endedAt), duration_ms: last.durationMs, failed: last.failed, host }
      : null,
  }))
  return { ...identity(), engine: engine.name, fallback: engine.fallback?.() ?? null, jobs }
}

const reportInstance = () => db().$executeRaw`
  WITH erased AS (DELETE FROM instances WHERE seen_at < now() - interval '1 hour' AND id <> ${identity().id})
  INSERT INTO instances (id, seen_at, report) VALUES (${identity().id}, now(), ${JSON.stringify(describeInstance())}::text::jsonb)
  ON CONFLICT (id) DO UPDATE SET seen_at = excluded.seen_at, report = excluded.report`

export const instanceJob: Job = { name: 'report-instance', everyMs: REPORT_EVERY_MS, run: reportInstance }

/** For a clean stop. If the database is away, the instance shows as lost instead. */
export const withdrawInstance = () =>
  db()
    .instance.deleteMany({ where: { id: identity().id } })
    .catch(() => {})
