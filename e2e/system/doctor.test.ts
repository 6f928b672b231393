import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { checkClock } from '@/bin/commands/doctor/check-clock'
import type { Stored } from '@/bin/commands/doctor/check-database'
import { checkDisks } from '@/bin/commands/doctor/check-disks'
import { parseSettings } from '@/lib/system/settings'
import { moveToSmallDisk } from '../faults/small-disk'
import { testAuthority } from '../support/certificates'
import { copyEmptyDatabase } from '../support/empty-database'
import { startMailpit } from '../support/mailpit'
import { createDatabase, query } from '../support/postgres'
import { readTables, runCommand, scratchFolder } from '../support/run-command'
import { startRuntime } from '../support/runtime'
import { SECRET_KEY, startService, type Env } from '../support/service'
import { freePort } from '../support/wait'

/** The exit code, and each finding on one line, with its fix. */
async function doctor(env: Env) {
  const { code, output } = await runCommand(['doctor'], { PORT: '0', ...env })
  const lines = output
    .replace(/\n +Fix/g, ' Fix')
    .replace(/ +/g, ' ')
    .split('\n')
  return { code, output, lines, failures: lines.filter((line) => line.startsWith('failed')) }
}
const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern))

test('beside a running service on the embedded database all is well, and a stopped one is not opened', async () => {
  const mailpit = await startMailpit({ secure: true })
  onTestFinished(mailpit.remove)
  const env = { ...mailpit.env, PORT: String(await freePort()), DATA_DIR: scratchFolder() }
  await copyEmptyDatabase(env.DATA_DIR)
  const service = await startService({ database: 'embedded', env })
  onTestFinished(service.remove)

  const { code, lines, output } = await doctor(service.env)
  expect(code, output).toBe(0)
  expect(lines).toEqual(
    expect.arrayContaining(
      matching(
        /^ok service It is running/,
        /^ok database The embedded/,
        /^\w+ disk .* GB free/,
        /^ok mail .* password/,
      ),
    ),
  )
  await service.addPartner()

  await service.stop()
  // PostgreSQL rewrites this file at every start and stop.
  const control = () => readFileSync(join(env.DATA_DIR, 'database/global/pg_control'), 'hex')
  const before = control()
  expect((await doctor(service.env)).output).toMatch(/It is not running[^]*ok +database/)
  expect(control()).toBe(before)
})

test('it names each fault with its fix, quotes no secret, and changes nothing', async () => {
  const mailpit = await startMailpit({ secure: true })
  onTestFinished(mailpit.remove)
  const [DATABASE_URL, folder, nobody] = [await createDatabase(), scratchFolder(), `127.0.0.1:${await freePort()}`]
  await (await startRuntime({ env: { DATABASE_URL } })).close()
  await query(DATABASE_URL, `INSERT INTO heartbeat VALUES (true, now() + interval '1 hour')`)
  await query(DATABASE_URL, `INSERT INTO instances VALUES ('a', now() + interval '1 hour', '{"fallback": "silent"}')`)
  await query(
    DATABASE_URL,
    `INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('', '', '9999_next')`,
  )
  writeFileSync(join(folder, 'file'), '')
  const env = {
    DATABASE_URL,
    DATA_DIR: join(folder, 'data'),
    SECRET_KEY: `hush-${SECRET_KEY}`,
    BACKUP_DIR: join(folder, 'file/backups'),
    NODE_EXTRA_CA_CERTS: (await testAuthority()).caFile,
    EGRESS_CA_CERTS: join(folder, 'file'),
    EGRESS_PROXY: `http://user:hush@${nobody}`,
    ...mailpit.env,
    SMTP_URL: mailpit.env.SMTP_URL.replace(/:[^:]+@/, ':hush@'),
    INNGEST_BASE_URL: `http://${nobody}`,
    INNGEST_EVENT_KEY: 'hush',
    INNGEST_SIGNING_KEY: 'ab',
  }
  const before = await readTables(env)

  const { code, failures, output } = await doctor(env)
  expect(failures).toEqual(
    matching(
      /^failed settings EGRESS_CA_CERTS must be a PEM file/,
      /^failed database A later release .*9999_next.* Fix: Upgrade/,
      /^failed database It was written under another key .* Fix: Set that key/,
      /^failed clock It is 3\d{3} s behind .* Fix: Run a time service/,
      /^failed disk BACKUP_DIR .* Fix: .* set another BACKUP_DIR/,
      /^failed mail .* Fix: Check the user and password in SMTP_URL/,
      /^failed proxy .*ECONNREFUSED.* Fix: Start the proxy/,
      /^failed inngest .*ECONNREFUSED.* Fix: Start Inngest/,
      /^failed inngest Inngest takes wakes and runs no step.* Fix: .*INNGEST_SERVE_ORIGIN/,
    ),
  )
  expect(code).toBe(1)
  expect(output).not.toContain('hush')
  expect(await readTables(env)).toEqual(before)
  expect(readdirSync(folder)).toEqual(['file'])
})

test('before the first start it makes nothing, and a bad setting or a database that is away is a failure', async () => {
  const folder = scratchFolder()
  const DATA_DIR = join(folder, 'data')
  const [fresh, mistyped, away] = await Promise.all([
    doctor({ DATA_DIR }),
    doctor({ DATA_DIR, RETENTION: 'month' }),
    doctor({ DATA_DIR, DATABASE_URL: `postgresql://127.0.0.1:${await freePort()}/webhooks` }),
  ])
  expect(fresh).toMatchObject({ code: 0, failures: [] })
  expect(mistyped).toMatchObject({ code: 1, failures: matching(/^failed settings RETENTION must be a duration/) })
  expect(away).toMatchObject({ code: 1, failures: matching(/^failed database .*ECONNREFUSED.* Check the host/) })
  expect(readdirSync(folder)).toEqual([])
})

test("the URL's warning is printed once", async () => {
  const url = new URL(await createDatabase())
  url.searchParams.set('sslmode', 'prefer')
  const { lines } = await doctor({ DATABASE_URL: url.href, DATA_DIR: scratchFolder() })
  expect(lines.filter((line) => line.includes('sslmode=prefer'))).toEqual(matching(/^warning database/))
})

test('a disk that is far from full is warned of, once a backup will hardly fit on it', async () => {
  const folder = scratchFolder()
  await copyEmptyDatabase(folder)
  const { prefix } = await moveToSmallDisk(folder)
  expect(await checkDisks(parseSettings({ DATA_DIR: prefix + folder }))).toMatchObject([
    { verdict: 'ok' },
    { verdict: 'warning', text: expect.stringMatching(/^A backup .* needs \d+ MB/) },
  ])
})

test('with no room for a copy, it blames the disk and not the database', async () => {
  const folder = scratchFolder()
  await copyEmptyDatabase(folder)
  const { prefix, fill } = await moveToSmallDisk(folder)
  fill()
  const { lines, failures } = await doctor({ DATA_DIR: prefix + folder })
  expect(failures).toEqual(matching(/^failed disk .* Fix: Add room/))
  expect(lines).toContainEqual(expect.stringMatching(/^warning database It was not checked. Fix: .* Make room/))
})

test.each([
  [1900, 'ok', 'agrees'],
  [90_000, 'failed', '90 s behind'],
  [-3000, 'failed', '3 s ahead'],
])("a database server's clock that is %i ms ahead is %s", async (aheadMs, verdict, text) => {
  expect((await checkClock({ aheadMs } as Stored))[0]).toMatchObject({ verdict, text: expect.stringContaining(text) })
})
