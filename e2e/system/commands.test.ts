import { copyFileSync, existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import pg from 'pg'
import { describe, expect, onTestFinished, test } from 'vitest'
import { apiClient } from '../support/api'
import { needs } from '../support/needs'
import { query } from '../support/postgres'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { SECRET_KEY, spawnCommand, startService, type Env, type Service } from '../support/service'
import { partnerCookie } from '../support/sign-in'
import { waitFor } from '../support/wait'
import { newPlace, readTables, refusal, scratchFolder, succeed } from '../support/run-command'

const NEW_KEY = 'another-secret-key-for-tests-0123456789'

async function start(env: Env) {
  // Each test here comes to need a server, and had better be skipped before it has started anything.
  needs('postgres')
  const service = await startService({ env })
  onTestFinished(service.remove)
  return service
}

/** A school with a delivered event, and one that waits at a paused endpoint with every kind of secret. */
async function addSchool(service: Service) {
  const receiver = await startReceiver()
  onTestFinished(receiver.close)
  const partner = await service.addPartner()
  const endpoint = await partner.api.post('/endpoints', { url: receiver.url, headers: { 'X-Token': 'open-sesame' } })
  const path = `/endpoints/${endpoint.id}`
  await partner.publish({ name: 'Ёжик 👩‍🏫 \u2028 "\\ \n {NULL}' })
  await expect.poll(async () => (await partner.api.get('/deliveries?status=delivered')).data).toHaveLength(1)
  await partner.api.patch(path, { paused: true })
  const secrets: string[] = [endpoint.secret, (await partner.api.post(`${path}/rotate-secret`)).secret]
  const waiting = await partner.publish()

  /** The old API key and secrets work on this service, what was owed arrives, and new ids lie above `highest`. */
  async function expectToGoOn(next: Service, highest: number = waiting.id) {
    const api = apiClient(next.url, partner.key)
    await api.patch(path, { paused: false })
    const find = () => receiver.requests.find(({ event }) => event.id === waiting.id)
    await expect.poll(find).toMatchObject({ event: waiting, headers: { 'x-token': 'open-sesame' } })
    expect(secrets.map((secret) => verifiesWithStripe(find()!, secret))).toEqual([true, true])
    expect((await api.post('/webhook/test')).id).toBeGreaterThan(highest)
    return api
  }
  return { partner, secrets, expectToGoOn }
}

const dropConnections = (url: string) =>
  query(
    url,
    `SELECT pg_terminate_backend(pid, 20000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`,
  )

async function backedUp() {
  const service = await start({})
  const school = await addSchool(service)
  const file = join(scratchFolder(), 'backup.gz')
  await succeed(['backup', file], service.env)
  return { service, school, file }
}

describe('backup and restore', () => {
  test('a running PostgreSQL service is restored to the embedded database, and ids go above all that it used later', async () => {
    const { service, school, file } = await backedUp()
    const later = await school.partner.publish()
    const [laterDelivery] = (await school.partner.api.get('/deliveries')).data
    expect(statSync(file).mode & 0o777).toBe(0o600)
    const text = gunzipSync(readFileSync(file)).toString()
    for (const secret of [
      SECRET_KEY,
      service.env.PLATFORM_API_KEY,
      school.partner.key,
      'open-sesame',
      ...school.secrets,
    ]) {
      expect(text).not.toContain(secret)
    }

    const place = await newPlace('embedded')
    await succeed(['restore', file], { ...place, SECRET_KEY })
    const api = await school.expectToGoOn(await start(place), later.id)
    expect((await api.get('/deliveries')).data[0].id).toBeGreaterThan(laterDelivery.id)
  })

  test('a backup is one moment, however much is written meanwhile, and holds tables that are new to it', async () => {
    const service = await start({})
    const { partner } = await addSchool(service)
    await query(service.env.DATABASE_URL!, `CREATE TABLE newer AS SELECT 9007199254740993 AS big`)
    const file = join(scratchFolder(), 'backup.gz')
    await partner.publishMany(1000)
    let done = false
    const backingUp = succeed(['backup', file], service.env).finally(() => (done = true))
    while (!done) await partner.publishMany(5)
    await backingUp
    expect(gunzipSync(readFileSync(file)).toString()).toContain(
      '{"table":"newer","columns":["big"],"rows":[["9007199254740993"]]}',
    )

    const place = await newPlace('postgres')
    await succeed(['restore', file], { ...place, SECRET_KEY })
    const { events, deliveries } = await readTables(place)
    expect(events!.length).toBeGreaterThan(1000)
    expect(deliveries).toHaveLength(events!.length)
  })

  test('a restore brings back no sign-in and no link', async () => {
    const service = await start({})
    const { id } = await service.addPartner()
    const cookie = await partnerCookie(service, id)
    const portalLink = (await service.platform.post(`/platform/partners/${id}/portal-links`)).url
    const operatorLink = /http\S+#op\S+/.exec(service.output())![0]
    const file = join(scratchFolder(), 'backup.gz')
    await succeed(['backup', file], service.env)
    const place = await newPlace('postgres')
    await succeed(['restore', file], { ...place, SECRET_KEY })

    const statusesAt = ({ url }: Service) =>
      Promise.all(
        [
          apiClient(url, cookie).call('GET', '/endpoints'),
          ...[portalLink, operatorLink].map((link) =>
            apiClient(url).call('POST', '/links/inspect', { token: new URL(link).hash.slice(1) }),
          ),
        ].map(async (answer) => (await answer).status),
      )
    expect(await statusesAt(service)).toEqual([200, 200, 200])
    expect(await statusesAt(await start(place))).toEqual([401, 422, 422])
  })

  test('a restore that is killed at its last step leaves nothing, and can be run again', async () => {
    const { school, file } = await backedUp()
    const place = await newPlace('postgres')
    // Skipping ids comes last, and is all that alters a sequence. This makes it wait.
    const holder = new pg.Client(place.DATABASE_URL)
    await holder.connect()
    await holder.query(`
      SELECT pg_advisory_lock(1);
      CREATE FUNCTION hold() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); END';
      CREATE EVENT TRIGGER hold ON ddl_command_start WHEN TAG IN ('ALTER SEQUENCE') EXECUTE FUNCTION hold()`)
    const command = ['restore', file, '--ids-above', '50000000']
    const { child, exited } = spawnCommand(command, { ...place, SECRET_KEY })
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
    await expect.poll(() => query(place.DATABASE_URL!, waiting)).toHaveLength(1)
    child.kill('SIGKILL')
    await exited
    await holder.end()
    await dropConnections(place.DATABASE_URL!)
    expect(await readTables(place)).toEqual({})

    await succeed(command, { ...place, SECRET_KEY })
    await school.expectToGoOn(await start(place), 50_000_000)
  })

  test('an empty variable does not hide the database that .env names', async () => {
    const { env } = await start({})
    const folder = scratchFolder()
    writeFileSync(join(folder, '.env'), `DATABASE_URL=${env.DATABASE_URL}\r\n`)
    expect(await spawnCommand(['backup', 'backup.gz'], { DATABASE_URL: '' }, folder).exited).toBe(0)
  })

  test('ids stay above all earlier ones when the database goes back in time under a running service', async () => {
    const service = await start({})
    const partner = await service.addPartner()
    const lost = await partner.publish()
    await query(service.env.DATABASE_URL!, `DELETE FROM events; SELECT setval('events_id_seq', ${lost.id}, false)`)
    await dropConnections(service.env.DATABASE_URL!)
    expect((await waitFor('a publish', () => partner.publish())).id).toBeGreaterThan(lost.id)
  })

  test('nothing is overwritten, and a wrong key or a damaged file leaves the target untouched', async () => {
    const { service, file } = await backedUp()
    const bytes = readFileSync(file)
    expect(await refusal(['backup', file], service.env)).toContain('nothing is overwritten')
    expect(readFileSync(file)).toEqual(bytes)
    expect(await refusal(['restore', file], service.env)).toContain('already holds data')

    const place = await newPlace('postgres')
    expect(await refusal(['restore', file], place)).toContain('Set SECRET_KEY')
    expect(await refusal(['restore', file], { ...place, SECRET_KEY: NEW_KEY })).toContain('is not the key')
    const lines = gunzipSync(bytes).toString().trimEnd().split('\n')
    const later = lines.with(0, lines[0]!.replace('"migrations":[', '"migrations":["9999_later",'))
    for (const [content, message] of [
      [bytes.subarray(0, -4), 'is not a whole backup'],
      [gzipSync(lines.slice(0, -1).join('\n')), 'its end is missing'],
      ['', 'is not a whole backup'],
      [gzipSync(later.join('\n')), 'a later release'],
    ] as const) {
      writeFileSync(file, content)
      expect(await refusal(['restore', file], { ...place, SECRET_KEY })).toContain(message)
    }
    expect(await refusal(['restore', `${file}.missing`], place)).toContain('no such file')
    expect(await refusal(['backup', `${file}.2`], { DATA_DIR: place.DATA_DIR })).toContain('holds no database')
    expect(await readTables(place)).toEqual({})
    expect(readdirSync(place.DATA_DIR)).toEqual([])
  })
})

test('the embedded database with a generated key: change the key, back up, restore, and move to PostgreSQL', async () => {
  const env = { ...(await newPlace('embedded')), SECRET_KEY: undefined }
  const service = await start(env)
  const school = await addSchool(service)
  const file = join(scratchFolder(), 'backup.gz')
  const moving = { ...env, DATABASE_URL: (await newPlace('postgres')).DATABASE_URL }
  expect(await refusal(['move-to-postgres'], moving)).toContain('in use')
  await service.stop()

  const readKey = (name: string) => readFileSync(join(env.DATA_DIR, name), 'utf8').trim()
  const oldKey = readKey('secret-key')
  const output = await succeed(['change-secret-key'], env)
  const newKey = readKey('secret-key')
  expect(newKey).not.toBe(oldKey)
  expect(output).not.toContain(newKey)
  expect(readKey(readdirSync(env.DATA_DIR).find((name) => name.startsWith('secret-key.until-'))!)).toBe(oldKey)

  const restored = await newPlace('postgres')
  await succeed(['backup', file], env)
  await succeed(['restore', file], { ...restored, SECRET_KEY: newKey })
  const moved = { ...env, DATABASE_URL: (await newPlace('postgres')).DATABASE_URL }
  await succeed(['move-to-postgres'], moved)
  const tables = await readTables(env)
  expect(await readTables(restored)).toEqual({
    ...tables,
    system_values: expect.arrayContaining(tables.system_values!),
    event_id_watch: [expect.any(String)],
  })
  expect(await readTables(moved)).toEqual(tables)
  expect(await refusal(['move-to-postgres'], moved)).toContain('already holds data')
  await school.expectToGoOn(await start(moved))
})

describe('change-secret-key on PostgreSQL', () => {
  test('it refuses beside a running instance, and one that was cut off cannot come back with the old key', async () => {
    const service = await start({})
    const school = await addSchool(service)
    const changing = { ...service.env, NEW_SECRET_KEY: NEW_KEY }
    expect(await refusal(['change-secret-key'], service.env)).toContain('Set NEW_SECRET_KEY')
    expect(await refusal(['change-secret-key'], changing)).toContain('Stop every instance')

    service.child.kill('SIGSTOP')
    await dropConnections(service.env.DATABASE_URL!)
    await succeed(['change-secret-key'], changing)
    await succeed(['change-secret-key'], changing)
    service.child.kill('SIGCONT')
    await expect.poll(service.output).toContain('SECRET_KEY is not the key')
    expect((await school.partner.api.call('PUT', '/webhook', { url: 'https://localhost/' })).status).toBe(503)
    await service.stop('SIGKILL')

    expect(await refusal(['start'], service.env)).toContain('SECRET_KEY is not the key')
    await school.expectToGoOn(await start({ ...service.env, SECRET_KEY: NEW_KEY }))
  })

  test('cut off before its commit or after it, it loses nothing', async () => {
    const service = await start({ SECRET_KEY: undefined })
    const school = await addSchool(service)
    await service.stop()
    const { env } = service
    const keyFile = join(env.DATA_DIR!, 'secret-key')
    copyFileSync(keyFile, `${keyFile}.first`)
    const before = await readTables(env)

    // The key check is changed last, so holding its row stops the command with every endpoint already rewritten.
    const holder = new pg.Client(env.DATABASE_URL)
    await holder.connect()
    await holder.query('BEGIN; SELECT FROM system_values FOR UPDATE')
    const { child, exited } = spawnCommand(['change-secret-key'], env)
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
    await expect.poll(() => query(env.DATABASE_URL!, waiting)).toHaveLength(1)
    child.kill('SIGKILL')
    await exited
    await holder.end()
    await dropConnections(env.DATABASE_URL!)
    expect(await readTables(env)).toEqual(before)
    expect(readFileSync(keyFile)).toEqual(readFileSync(`${keyFile}.first`))

    await succeed(['change-secret-key'], env)
    // The files as they are between the commit and the last rename.
    renameSync(keyFile, `${keyFile}.next`)
    renameSync(`${keyFile}.first`, keyFile)
    await succeed(['change-secret-key'], env)
    expect(existsSync(`${keyFile}.next`)).toBe(false)
    await school.expectToGoOn(await start(env))
  })
})
