import { randomBytes } from 'node:crypto'
import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { joined } from '../support/api'
import { copyEmptyDatabase } from '../support/empty-database'
import { startPostgres } from '../support/postgres'
import { startReceiver } from '../support/receiver'
import { root, startService, temporaryFolder } from '../support/service'
import { waitFor } from '../support/wait'
import { moveToSmallDisk } from './small-disk'
import { openPool } from '@/lib/system/open-pool'

async function embeddedWith(part: string) {
  const dataDir = temporaryFolder()
  onTestFinished(() => rmSync(dataDir, { recursive: true }))
  await copyEmptyDatabase(dataDir)
  await (await openPool(root, { dataDir })).close()
  const disk = await moveToSmallDisk(join(dataDir, 'database', part))
  return { disk, env: { DATABASE_URL: undefined, DATA_DIR: disk.prefix + dataDir }, supervise: async () => {} }
}

async function postgresWith(part: string) {
  const postgres = await startPostgres()
  onTestFinished(postgres.remove)
  await postgres.crash()
  const moved = join(postgres.folder, 'moved')
  renameSync(join(postgres.folder, part), moved)
  const disk = await moveToSmallDisk(moved)
  symlinkSync(disk.prefix + moved, join(postgres.folder, part))
  await postgres.start()
  // With no room for its log PostgreSQL may give up, and then its own supervisor starts it again.
  const supervise = async () => existsSync(`/proc/${postgres.pid()}`) || postgres.start()
  return { disk, env: { DATABASE_URL: postgres.url, DATA_DIR: postgres.folder }, supervise }
}

// With no room for a table a query fails. With none for the write-ahead log the database dies, and must recover.
test.each([
  ['embedded', 'base', embeddedWith],
  ['embedded', 'pg_wal', embeddedWith],
  ['postgres', 'base', postgresWith],
  ['postgres', 'pg_wal', postgresWith],
])(
  '%s, no room in %s: 503, nothing accepted is lost, and work resumes',
  { timeout: 240_000 },
  async (_, part, prepare) => {
    const { disk, env, supervise } = await prepare(part)
    const service = await startService({ env })
    const receiver = await startReceiver()
    onTestFinished(async () => void (await service.stop('SIGKILL')))
    onTestFinished(receiver.close)
    const partner = await service.addPartner()
    await partner.api.post('/endpoints', { url: receiver.url, max_in_flight: 100 })

    const accepted: number[] = []
    async function publish() {
      // Text that does not compress fills the disk soonest.
      const noise = () =>
        String.fromCodePoint(...new Uint16Array(randomBytes(2000).buffer).map((n) => 0x4e00 + (n % 20_000)))
      const events = Array.from({ length: 50 }, () =>
        joined(partner.id, { name: noise(), role: noise(), lesson_id: noise() }),
      )
      const answer = await service.platform.call('POST', '/platform/events/batch', { events })
      if (answer.status === 202) accepted.push(...answer.body.events.map(({ id }: { id: number }) => id))
      else expect(answer.body).toMatchObject({ status: 503, code: 'unavailable' })
      return answer.status
    }

    expect(await publish()).toBe(202)
    const health = async () => (await fetch(`${service.url}/api/health`)).status
    disk.fill()
    // With no room for a table, health knows before any publish has failed.
    if (part === 'base') await expect.poll(health).toBe(503)
    // The disk stays full long enough for a database that died to try a start.
    for (let refusals = 0; refusals < 4;) if ((await publish()) === 503) await sleep(1000, refusals++)
    await expect.poll(service.output).toMatch(/No space left on device|terminated unexpectedly|recovery mode/)

    disk.free()
    await waitFor('a publish to succeed', async () => (await supervise(), (await publish()) === 202))
    await waitFor('the backlog to drain', async () => (await partner.api.get('/webhook')).health.pending === 0)
    const arrived = new Set(receiver.requests.map(({ event }) => event.id))
    expect(accepted.filter((id) => !arrived.has(id))).toEqual([])
    expect((await partner.api.get('/stats?range=1h')).total.failed).toBe(0)
    expect(await health()).toBe(200)
  },
)
