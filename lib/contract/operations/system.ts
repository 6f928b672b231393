import { z } from 'zod'
import { time } from '../fields'
import { defineOperation } from '../operation'

const instance = z
  .object({
    id: z.string().describe('New at each start.'),
    host: z.string(),
    version: z.string(),
    node_version: z.string(),
    engine: z.enum(['embedded', 'inngest']),
    fallback: z
      .enum(['unreachable', 'refused', 'silent'])
      .nullable()
      .describe("Why the instance does Inngest's work by itself, while it does."),
    started_at: time,
    seen_at: time.describe('An instance reports every 10 s.'),
    lost: z.boolean().describe('It has not reported for 30 s, and did not stop cleanly. It stays listed for an hour.'),
  })
  .meta({ id: 'Instance' })

const job = z
  .object({
    name: z.string(),
    every_seconds: z.number().describe('The rest between two runs.'),
    running_since: time.nullable().describe('The start of the oldest run that was under way at the last report.'),
    last_run: z
      .object({ ended_at: time, duration_ms: z.int(), failed: z.boolean(), host: z.string() })
      .nullable()
      .describe("The latest of the instances' last runs, or of those that failed if any did."),
  })
  .meta({ id: 'Job' })

const system = z
  .object({
    instances: z.array(instance),
    backlog: z.object({
      pending: z.int(),
      oldest_due_seconds: z.number().describe('Of endpoints that are not paused, failing or paced.'),
      failing_endpoints: z.int(),
    }),
    jobs: z.array(job),
    outages: z
      .array(z.object({ started_at: time, ended_at: time }))
      .describe("The last ten times when no instance was at work, or no lesson's reports reached us, newest first."),
    database: z.object({ embedded: z.boolean(), version: z.string(), bytes: z.int() }),
    backups: z.object({
      daily: z.boolean().describe('Whether `BACKUP_DIR` is set.'),
      last: z.object({ taken_at: time, file: z.string(), bytes: z.int() }).nullable().describe('The last good one.'),
      failure: z.object({ at: time, message: z.string() }).nullable(),
    }),
  })
  .meta({ id: 'System' })

export type System = z.infer<typeof system>

export const getSystemOperation = defineOperation({
  id: 'getSystem',
  access: 'platform',
  permission: 'platform.read',
  tag: 'Platform',
  method: 'get',
  path: '/platform/system',
  summary: 'Get the state of the service itself',
  status: 200,
  response: system,
})
