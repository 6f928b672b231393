import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import type { ServerResponse } from 'node:http'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { apiClient } from '../support/api'
import { connectPartner, idsOf } from '../support/connect'
import { query } from '../support/postgres'
import {
  SECRET_KEY,
  spawnCommand,
  startService,
  temporaryFolder,
  type Env,
  type ServiceOptions,
} from '../support/service'

async function start(options?: ServiceOptions) {
  const service = await startService(options)
  onTestFinished(service.remove)
  return service
}

async function refusal(env: Env, folder = temporaryFolder()) {
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const { exited, output } = spawnCommand(['start'], env, folder)
  expect(await exited).toBe(1)
  expect(output()).toMatch(/^.+\n$/)
  return output()
}

test('with no settings it makes private keys, says where they are, and holds its folder and port', async () => {
  const unset = { PLATFORM_API_KEY: undefined, SECRET_KEY: undefined }
  const service = await start({ database: 'embedded', env: { ...unset, DATA_DIR: temporaryFolder() } })
  const { env, url } = service
  const files = ['platform-api-key', 'secret-key'].map((name) => join(env.DATA_DIR!, name))
  const keys = files.map((file) => readFileSync(file, 'utf8').trim())
  expect(files.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600])
  expect(service.output()).toContain(files[0])
  expect(keys.filter((key) => service.output().includes(key))).toEqual([])
  expect(await (await fetch(`${url}/api/health`)).json()).toEqual({ status: 'ok', engine: 'embedded' })
  expect((await apiClient(url, keys[0]).call('PUT', '/platform/partners/a', { name: 'A' })).status).toBe(200)

  expect(await refusal(env)).toMatch(/^DATA_DIR .* is in use/)
  expect(await refusal({ PORT: new URL(url).port })).toMatch(/^PORT \d+ is already in use/)
  // A stalled process still owns its folder.
  service.child.kill('SIGSTOP')
  expect(await refusal(env)).toMatch(/^DATA_DIR .* is in use/)
})

test('a first start that is killed while it creates the database leaves nothing in the way of the next', async () => {
  const env = { PORT: '0', DATA_DIR: temporaryFolder(), SECRET_KEY }
  const drafts = join(env.DATA_DIR, 'database.new')
  const { child, exited } = spawnCommand(['start'], env)
  await expect.poll(() => existsSync(drafts) && readdirSync(drafts, { recursive: true }).length > 1).toBe(true)
  child.kill('SIGKILL')
  await exited

  const { partner, receiver } = await connectPartner(await start({ database: 'embedded', env }))
  await partner.publishMany(1)
  await expect.poll(() => receiver.requests).toHaveLength(1)
  expect(existsSync(drafts)).toBe(false)
})

test('a bad setting stops the start with one line that names it', async () => {
  const folder = temporaryFolder()
  writeFileSync(join(folder, '.env'), '\uFEFFDELIVERY_TIMEOUT = soon\r\n')
  expect(await refusal({}, folder)).toMatch(/^DELIVERY_TIMEOUT must be a duration/)
  const line = await refusal({ PORT: '0', DATABASE_URL: 'postgresql://me:hunter2@127.0.0.1:1/db' })
  expect(line).toMatch(/^DATABASE_URL cannot be used/)
  expect(line).not.toContain('hunter2')
})

test("another SECRET_KEY, or a later release's database, stops the start", async () => {
  const { env, stop } = await start()
  await stop()
  expect(await refusal({ ...env, SECRET_KEY: 'x'.repeat(32) })).toMatch(/^SECRET_KEY is not the key/)
  await query(
    env.DATABASE_URL!,
    "INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('', '', '9999')",
  )
  expect(await refusal(env)).toMatch(/later release/)
})

describe.each(['postgres', 'embedded'] as const)('on %s', (database) => {
  test('SIGTERM finishes and records what is in flight', async () => {
    const service = await start({ database })
    const held: ServerResponse[] = []
    const { partner, receiver } = await connectPartner(service, (_request, response) => held.push(response))
    await partner.publishMany(3)
    await expect.poll(() => held).toHaveLength(3)

    const exited = service.stop('SIGTERM')
    await expect
      .poll(() =>
        fetch(`${service.url}/api/health`).then(
          ({ ok }) => ok,
          () => false,
        ),
      )
      .toBe(false)
    held.forEach((response) => response.end())
    expect(await exited).toBe(0)

    const { url } = await start({ database, env: service.env })
    const { data } = await apiClient(url, partner.key).get('/deliveries')
    expect(data).toMatchObject(Array(3).fill({ status: 'delivered', attempt_count: 1 }))
    expect(receiver.requests).toHaveLength(3)
  })

  test('SIGKILL in the middle of a backlog loses no event and uses up no attempt', async () => {
    const service = await start({ database, env: { DELIVERY_TIMEOUT: '5s' } })
    const { partner, receiver, received } = await connectPartner(service)
    receiver.respond((_request, response) => {
      if (receiver.requests.length <= 100) response.end()
      else service.child.kill('SIGKILL')
    })
    const events = await partner.publishMany(500)
    await expect.poll(() => service.child.signalCode).toBe('SIGKILL')
    expect(received().length).toBeLessThan(500)

    receiver.respond()
    const api = apiClient((await start({ database, env: service.env })).url, partner.key)
    await expect.poll(() => api.get('/deliveries?status=pending&limit=1')).toMatchObject({ data: [] })
    expect(received()).toEqual(idsOf(events))
    expect((await api.get('/deliveries?limit=1000')).data).toMatchObject(
      Array(500).fill({ status: 'delivered', attempt_count: 1 }),
    )
  })

  test('a start on an older copy of the data never reuses an id', async () => {
    const first = await start({ database })
    const { id } = await first.addPartner()
    await first.stop()
    const copy: Env = { ...first.env, DATA_DIR: temporaryFolder() }
    cpSync(first.env.DATA_DIR!, copy.DATA_DIR!, { recursive: true })
    if (first.env.DATABASE_URL) {
      const name = first.env.DATABASE_URL.split('/').at(-1)
      await query(process.env.TEST_POSTGRES_URL!, `CREATE DATABASE ${name}_copy TEMPLATE ${name}`)
      copy.DATABASE_URL += '_copy'
    }

    const publishOn = async (env: Env) => {
      const service = await start({ database, env })
      const events = await (await service.addPartner(id)).publishMany(1000)
      await service.stop()
      return idsOf(events)
    }
    const lost = await publishOn(first.env)
    expect((await publishOn(copy))[0]).toBeGreaterThan(lost.at(-1)!)
  })
})
