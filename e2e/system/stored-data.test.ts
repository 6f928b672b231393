import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createCipher } from '@/lib/system/cipher'
import { apiClient } from '../support/api'
import { eventsOf } from '../support/lessons'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { root, SECRET_KEY, startService } from '../support/service'
import { cookieJar, OPERATOR_EMAIL } from '../support/sign-in'
import { newPlace, readTables, scratchFolder, succeed } from '../support/run-command'

const folder = join(import.meta.dirname, 'stored-data')
const fixtures = readdirSync(folder).flatMap((name) => /^(.*)\.jsonl$/.exec(name)?.[1] ?? [])

// Data as a past release stored it. A migration that fails here would fail on an operator's: mend the migration.
describe.each(fixtures)('data stored at migration %s', (name) => {
  const backup = readFileSync(join(folder, `${name}.jsonl`), 'utf8')
  const facts = JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'))

  async function restored(database: 'postgres' | 'embedded', text = backup) {
    const file = join(scratchFolder(), 'backup.gz')
    writeFileSync(file, gzipSync(text))
    const env = { ...(await newPlace(database)), SECRET_KEY }
    await succeed(['restore', file], env)
    return env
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

  test.each(['postgres', 'embedded'] as const)(
    'opens whole on %s, and its work goes on',
    { timeout: 240_000 },
    async (database) => {
      const service = await startService({
        env: { ...(await restored(database)), RETENTION: '36500d', LESSON_IDLE: '1s' },
      })
      onTestFinished(service.remove)
      const api = apiClient(service.url, facts.key)
      for (const [path, answer] of Object.entries(facts.answers))
        expect(await api.get(path), path).toMatchObject(answer!)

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
    },
  )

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
