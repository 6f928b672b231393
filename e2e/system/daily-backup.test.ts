import { existsSync, readdirSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { answerMetrics } from '@/lib/service/http/answer-metrics'
import { backUpDaily } from '@/lib/system/backups/back-up-daily'
import { readBackupStatus } from '@/lib/system/backups/read-backup-status'
import { db } from '@/lib/system/database'
import { copyEmptyDatabase } from '../support/empty-database'
import { query } from '../support/postgres'
import { newPlace, scratchFolder, succeed } from '../support/run-command'
import { startRuntime } from '../support/runtime'
import { PLATFORM_KEY, SECRET_KEY, startService } from '../support/service'
import { waitFor } from '../support/wait'

const run = () => backUpDaily(new AbortController().signal)
const makeDue = () => db().dailyBackup.updateMany({ data: { dueAt: new Date(Date.now() - 1) } })

async function readAge() {
  const { body } = await answerMetrics(new Headers({ authorization: `Bearer ${PLATFORM_KEY}` }))
  return /^webhooks_last_backup_age_seconds (.*)$/m.exec(String(body))?.[1]
}

test('one instance makes the backup, the last few are kept, and a failure deletes none', async () => {
  const folder = join(scratchFolder(), 'backups')
  const { pool, close } = await startRuntime({ env: { BACKUP_DIR: folder, BACKUP_KEEP: '2' } })
  onTestFinished(close)
  expect(await readAge()).toBe('+Inf')

  await Promise.all([run(), run(), run()])
  await run()
  const { last } = await readBackupStatus()
  const first = basename(last!.file)
  expect(readdirSync(folder)).toEqual([first])
  expect(Number(await readAge())).toBeLessThan(600)

  const older = first.replace(/-\d{4}-/, '-2020-')
  const strangers = [older.replace(/^webhooks-\w+/, 'webhooks-another'), 'webhooks-2020-01-01.jsonl.gz']
  for (const name of [older, `${first}.killed.partial`, ...strangers]) writeFileSync(join(folder, name), '')
  await pool.query('ALTER TABLE _prisma_migrations RENAME TO hidden')
  await makeDue()
  await expect(run()).rejects.toThrow()
  expect(await readBackupStatus()).toMatchObject({
    last,
    failure: { message: expect.stringContaining('does not exist') },
  })
  expect(readdirSync(folder).sort()).toEqual([older, first, ...strangers].sort())

  await pool.query('ALTER TABLE hidden RENAME TO _prisma_migrations')
  // As an instance that was killed while it held the turn leaves it.
  await db().dailyBackup.updateMany({ data: { lease: 'dead' } })
  await makeDue()
  await run()
  const status = await readBackupStatus()
  expect(status.failure).toBeNull()
  expect(readdirSync(folder).sort()).toEqual([first, basename(status.last!.file), ...strangers].sort())
})

test("a restored copy that shares BACKUP_DIR deletes none of the original's backups", async () => {
  const env = { BACKUP_DIR: scratchFolder(), BACKUP_KEEP: '1' }
  const original = await startRuntime({ env })
  const { last } = await run().then(readBackupStatus).finally(original.close)
  const target = await newPlace('postgres')
  await succeed(['restore', last!.file], { ...target, SECRET_KEY })

  onTestFinished((await startRuntime({ env: { ...env, ...target } })).close)
  await makeDue()
  await run()
  const own = (await readBackupStatus()).last!
  expect(readdirSync(env.BACKUP_DIR).sort()).toEqual([basename(last!.file), basename(own.file)].sort())
})

test('without BACKUP_DIR there is no age to alert on', async () => {
  onTestFinished((await startRuntime()).close)
  expect(await readAge()).toBeUndefined()
})

test('the embedded database is backed up while it takes events, by the job and by the command at once', async () => {
  const target = await newPlace('postgres')
  const env = { ...(await newPlace('embedded')), BACKUP_DIR: scratchFolder() }
  await copyEmptyDatabase(env.DATA_DIR)
  const service = await startService({ env })
  onTestFinished(service.remove)
  const partner = await service.addPartner()
  const endpoint = await partner.api.put('/webhook', { url: 'https://127.0.0.1:1/' })
  await partner.api.patch(`/endpoints/${endpoint.id}`, { paused: true })
  await partner.publishMany(100)

  const file = join(scratchFolder(), 'backup.gz')
  const backingUp = succeed(['backup', file], env)
  await Promise.race([backingUp, waitFor('the backup', async () => (await partner.publishMany(5)) && existsSync(file))])
  await backingUp
  await expect.poll(() => readdirSync(env.BACKUP_DIR)).toEqual([expect.stringMatching(/\.jsonl\.gz$/)])

  const scraped = await fetch(`${service.url}/api/metrics`, { headers: { authorization: `Bearer ${PLATFORM_KEY}` } })
  expect(Number(/^webhooks_backup_room_ratio (.*)$/m.exec(await scraped.text())?.[1])).toBeGreaterThan(0)

  await succeed(['restore', file], { ...target, SECRET_KEY })
  const [{ events, deliveries }] = await query(
    target.DATABASE_URL!,
    'SELECT count(*)::int AS events, (SELECT count(*)::int FROM deliveries) AS deliveries FROM events WHERE partner_id = $1',
    [partner.id],
  )
  expect(events).toBeGreaterThanOrEqual(100)
  expect({ deliveries, partOfABatch: events % 5 }).toEqual({ deliveries: events, partOfABatch: 0 })
})

test("with DATABASE_URL a command does not load the embedded database's native lock", async () => {
  const hook = join(scratchFolder(), 'refuse.cjs')
  writeFileSync(
    hook,
    `const { dlopen } = process
     process.dlopen = (module, file, ...rest) => /fs-native/.test(file) ? process.exit(9) : dlopen(module, file, ...rest)`,
  )
  const NODE_OPTIONS = `--require ${hook}`
  const service = await startService({ database: 'postgres', env: { NODE_OPTIONS } })
  onTestFinished(service.remove)
  await succeed(['backup', join(scratchFolder(), 'backup.gz')], service.env)
  await expect(
    startService({ database: 'embedded', env: { NODE_OPTIONS, DATA_DIR: scratchFolder() } }),
  ).rejects.toThrow('did not start')
})
