import { execFileSync } from 'node:child_process'
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliDecompressSync, gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { fillDatabase } from '@/lib/system/archive/fill-database'
import { readFile } from '@/lib/system/archive/read-file'
import { createCipher } from '@/lib/system/cipher'
import { readEmbeddedDatabase } from '@/lib/system/embedded/start-embedded-database'
import { inLongTransaction } from '@/lib/system/long-transaction'
import { apiClient } from '../support/api'
import { eventsOf } from '../support/lessons'
import { postgresProgram } from '../support/postgres'
import { runProgram } from '../support/programs'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { root, SECRET_KEY, startService } from '../support/service'
import { cookieJar, OPERATOR_EMAIL } from '../support/sign-in'
import { newPlace, readTables, refusal, scratchFolder, succeed } from '../support/run-command'

const folder = join(import.meta.dirname, 'stored-data')
const fixtures = readdirSync(folder).flatMap((name) => /^(.*)\.jsonl$/.exec(name)?.[1] ?? [])

// Data as a past release stored it. A migration that fails here would fail on an operator's: mend the migration.
describe.each(fixtures)('data stored at migration %s', (name) => {
  const backup = readFileSync(join(folder, `${name}.jsonl`), 'utf8')
  const facts = JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'))

  function backupFile(text = backup) {
    const file = join(scratchFolder(), 'backup.gz')
    writeFileSync(file, gzipSync(text))
    return file
  }

  async function restored(database: 'postgres' | 'embedded', text = backup) {
    const env = { ...(await newPlace(database)), SECRET_KEY }
    await succeed(['restore', backupFile(text)], env)
    return env
  }

  async function releasedFolder() {
    const place = await newPlace('embedded')
    const input = brotliDecompressSync(readFileSync(join(folder, `${name}.folder.tar.br`)))
    execFileSync('tar', ['-x'], { cwd: place.DATA_DIR, input })
    return place
  }

  async function releasedDatabase() {
    const place = await newPlace('postgres')
    const dump = join(folder, `${name}.pgdump`)
    execFileSync(postgresProgram('pg_restore'), ['--no-owner', `--dbname=${place.DATABASE_URL}`, dump])
    return place
  }

  test('has rows in every table of its time', () => {
    const [header, ...parts] = backup
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line))
    const tables = header.migrations.flatMap((migration: string) => {
      const sql = readFileSync(join(root, 'prisma/migrations', migration, 'migration.sql'), 'utf8')
      return [...sql.matchAll(/CREATE TABLE (\w+)/g)].map(([, table]) => table)
    })
    expect(new Set(parts.flatMap(({ table }) => table ?? []))).toEqual(new Set(tables))
  })

  async function expectToGoOn(place) {
    const service = await startService({
      env: { ...place, RETENTION: '36500d', LESSON_IDLE: '1s' },
    })
    onTestFinished(service.remove)
    const api = apiClient(service.url, facts.key)
    for (const [path, answer] of Object.entries(facts.answers)) expect(await api.get(path), path).toMatchObject(answer!)

    const { data: endpoints } = await api.get('/endpoints')
    expect(endpoints.flatMap(({ health }) => health.missed?.count ?? [])).toEqual([1])

    const member = cookieJar(service.url)
    expect(await member.signIn('dev@school.test')).toBeNull()
    expect(await cookieJar(service.url).signIn(OPERATOR_EMAIL)).toBeNull()
    const alerts = await apiClient(service.url, member.headers()).get('/alert-settings')
    expect(alerts).toMatchObject({ emails: ['alerts@school.test'], language: 'ru' })

    expect(await service.platform.post('/platform/events', facts.publication)).toEqual(facts.published)
    const balance = await service.platform.post('/platform/partners/school-1/balance/top-ups', facts.topUp)
    expect(balance).toEqual({ ...facts.answers['/balance'], open_session_seconds: 0 })

    const receiver = await startReceiver()
    onTestFinished(receiver.close)
    await api.patch(`/endpoints/${facts.hanging.id}`, { url: receiver.url, paused: false })
    await expect.poll(() => receiver.requests[0]?.event.type).toBe('lesson.started')
    expect(verifiesWithStripe(receiver.requests[0]!, facts.hanging.secret)).toBe(true)

    await expect
      .poll(() => eventsOf(apiClient(service.url, facts.busyKey), 'lesson.ended'))
      .toMatchObject([{ data: { lesson_id: 'live', minutes: 2 } }])

    await service.stop()
    expect(await succeed(['verify-ledger'], service.env)).toContain('The books balance.')
    return service
  }

  test.each([
    ['a backup on PostgreSQL', () => restored('postgres')],
    ['a backup on the embedded database', () => restored('embedded')],
    ["the release's PostgreSQL database", releasedDatabase],
    ["the release's data folder, as a kill left it", releasedFolder],
  ])('%s opens whole, and its work goes on', { timeout: 240_000 }, async (_, prepare) => {
    await expectToGoOn(await prepare())
  })

  test('a folder of PGlite 0.5 is backed up as it is, and a start upgrades it', { timeout: 240_000 }, async () => {
    const place = await newPlace('embedded')
    const path = (...names: string[]) => join(place.DATA_DIR, ...names)
    const majorOf = (name: string) => readFileSync(path(name, 'PG_VERSION'), 'utf8').trim()
    const create = `import('pglite-18').then(({ PGlite }) => PGlite.create(process.argv[1])).then((db) => db.close())`
    await runProgram([process.execPath, '-e', create, path('database')], { cwd: root })
    // An upgrade that was cut off left a draft, which lacks what was stored afterwards.
    cpSync(path('database'), path('database.upgrade'), { recursive: true })
    const { pool, close } = await readEmbeddedDatabase(root, place.DATA_DIR)
    await inLongTransaction(pool, 'READ WRITE', async (client) =>
      fillDatabase(client, root, await readFile(backupFile())),
    )
    await close()

    expect(await succeed(['backup', path('backup.gz')], place)).toMatch(/Wrote \d{2,} rows/)
    expect(majorOf('database')).toBe('18')
    const service = await expectToGoOn(place)
    const kept = /delete the old one, .*\/(database\S+)\./.exec(service.output())![1]!
    expect([majorOf(kept), majorOf('database')]).toEqual(['18', '19'])

    // As a kill between the two renames leaves it.
    renameSync(path('database'), path('database.upgrade'))
    expect(await succeed(['verify-ledger'], place)).toContain('Partners checked: 2.')

    writeFileSync(path('database', 'PG_VERSION'), '20\n')
    expect(await refusal(['start'], service.env)).toMatch(/PostgreSQL 20 \(PGlite \d+\.\d+\.\d+\).* Upgrade/)
  })

  test('raises no alarm for an endpoint that has failed only tests', async () => {
    const asTests = backup.replace(/\{"table":"events"[^\n]*/g, (part) =>
      part.replace(/,"\w+\.\w+",/g, ',"webhook.test",'),
    )
    const { endpoints, deliveries } = await readTables(await restored('postgres', asTests))
    const parse = (rows) => rows.map((row) => JSON.parse(row))
    expect(parse(endpoints).filter(({ last_error }) => last_error)).toMatchObject([{ failing_since: null }])
    expect(
      parse(deliveries).filter(({ missed_type, status, test }) => missed_type || (status === 'pending' && !test)),
    ).toEqual([])
  })

  test('keeps nothing under the old key after change-secret-key', async () => {
    const env = await restored('postgres')
    async function readableWith(key: string) {
      const cipher = createCipher(key)
      const candidates = JSON.stringify(await readTables(env)).match(/[\w+/]{38,}=*/g)!
      return candidates.flatMap((text) => {
        try {
          return cipher.decrypt(text)
        } catch {
          return []
        }
      })
    }
    const secrets = await readableWith(SECRET_KEY)
    expect(secrets).toContain(facts.hanging.secret)
    const newKey = SECRET_KEY.toUpperCase()
    await succeed(['change-secret-key'], { ...env, NEW_SECRET_KEY: newKey })
    expect(await readableWith(SECRET_KEY)).toEqual([])
    expect((await readableWith(newKey)).sort()).toEqual(secrets.sort())
  })
})
