import { expect, onTestFinished, test, vi } from 'vitest'
import { getSystem } from '@/lib/service/status/get-system'
import { describeInstance, instanceJob } from '@/lib/service/status/report-instance'
import { db } from '@/lib/system/database'
import type { Job } from '@/lib/system/job'
import { addSchool } from '../support/in-process-school'
import { createDatabase, query } from '../support/postgres'
import { startRuntime } from '../support/runtime'

const ago = (seconds: number) => new Date(Date.now() - seconds * 1000)

test("the system's state joins the instances' reports, and a failure on one is not hidden", async () => {
  const tidy = { name: 'tidy', everyMs: 20, run: vi.fn<Job['run']>().mockRejectedValue(new Error('no luck')) }
  onTestFinished((await startRuntime({ jobs: [tidy], env: { LOG_LEVEL: 'silent' } })).close)
  await expect.poll(async () => (await getSystem()).jobs).toMatchObject([{ name: 'tidy', last_run: { failed: true } }])
  const failing = describeInstance()
  tidy.run.mockResolvedValue(undefined)
  await expect.poll(async () => (await getSystem()).jobs).toMatchObject([{ last_run: { failed: false } }])

  const add = (id: string, seenAt: Date) =>
    db().instance.create({ data: { id, seenAt, report: { ...failing, id, version: '0.0.9' } } })
  await add('dead', ago(31))
  await add('forgotten', ago(3601))
  await instanceJob.run(new AbortController().signal)
  expect((await getSystem()).jobs).toMatchObject([{ last_run: { failed: false } }])
  await add('other', ago(-600))
  await (await addSchool()).publish(2)
  await db().delivery.updateMany({ data: { nextAttemptAt: ago(90) } })
  await db().outage.create({
    data: { startedAt: new Date('2027-01-01T09:00Z'), endedAt: new Date('2027-01-01T09:05Z') },
  })

  const system = await getSystem()
  expect(Object.fromEntries(system.instances.map(({ id, version, lost }) => [id, { version, lost }]))).toEqual({
    [failing.id]: { version: expect.stringMatching(/^\d+\.\d+\.\d+/), lost: false },
    dead: { version: '0.0.9', lost: true },
    other: { version: '0.0.9', lost: false },
  })
  expect(system).toMatchObject({
    jobs: [{ last_run: { failed: true } }],
    backlog: { pending: 2 },
    outages: [{ started_at: '2027-01-01T09:00:00.000+00:00', ended_at: '2027-01-01T09:05:00.000+00:00' }],
    database: { embedded: false, version: expect.stringMatching(/^\d+\.\d+$/) },
    backups: { daily: false, last: null },
  })
  expect(system.backlog.oldest_due_seconds).toBeGreaterThanOrEqual(89)
  expect(system.database.bytes).toBeGreaterThan(1e6)
})

test('an instance that stops cleanly leaves the list', async () => {
  const DATABASE_URL = await createDatabase()
  const { close } = await startRuntime({ jobs: [instanceJob], env: { DATABASE_URL } })
  const listed = () => query(DATABASE_URL, 'SELECT FROM instances')
  await expect.poll(listed).toHaveLength(1)
  await close()
  expect(await listed()).toEqual([])
})
