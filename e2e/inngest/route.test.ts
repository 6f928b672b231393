import { expect, onTestFinished, test, vi } from 'vitest'
import { GET, POST, PUT } from '@/app/api/inngest/route'
import { createInngestEngine } from '@/inngest/create-inngest-engine'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { addSchool } from '../support/in-process-school'
import { startRuntime } from '../support/runtime'

const env = {
  INNGEST_BASE_URL: 'http://127.0.0.1:1',
  INNGEST_EVENT_KEY: 'event-key',
  INNGEST_SIGNING_KEY: 'ab'.repeat(32),
  PUBLIC_URL: 'https://webhooks.test',
  LOG_LEVEL: 'silent',
}

const unsignedStatuses = () =>
  Promise.all(
    Object.entries({ GET, POST, PUT }).map(async ([method, route]) => {
      const init = { method, headers: { host: 'other.test' }, body: method === 'GET' ? null : '{}' }
      return (await route(new Request('http://other.test/api/inngest', init))).status
    }),
  )

async function startEngine(more: Record<string, string> = {}) {
  const fetched = vi
    .spyOn(globalThis, 'fetch')
    .mockImplementation(async () => Response.json({ ok: true, status: 200, ids: [] }))
  const { close } = await startRuntime({ env: { ...env, ...more } })
  const engine = (runtime().engine = createInngestEngine(runtime().settings))
  onTestFinished(async () => {
    await engine.stop()
    await close()
    fetched.mockRestore()
  })
  return { engine, fetched }
}

test('with the embedded engine the route does not exist', async () => {
  onTestFinished((await startRuntime()).close)
  expect(await unsignedStatuses()).toEqual([404, 404, 404])
})

test('an unsigned call runs nothing and syncs nothing', async () => {
  const { fetched } = await startEngine()
  expect(await unsignedStatuses()).toEqual([401, 401, 401])
  expect(fetched).not.toHaveBeenCalled()
})

test.each([
  [{}, 'https://webhooks.test/api/inngest'],
  [{ INNGEST_SERVE_ORIGIN: 'http://webhooks:3000/' }, 'http://webhooks:3000/api/inngest'],
])('with %j, a start registers %s, and tries until Inngest answers', async (more, url) => {
  const { engine, fetched } = await startEngine(more)
  fetched.mockRejectedValueOnce(new TypeError('fetch failed'))
  await engine.start()
  expect(engine.isAlive()).toBe(true)
  // The third call is the probe.
  await expect.poll(() => fetched.mock.calls).toHaveLength(3)
  const [target, init] = fetched.mock.calls[1]!
  expect(target).toBe('http://127.0.0.1:1/fn/register')
  expect(JSON.parse(init!.body as string)).toMatchObject({ url })
})

test("on Inngest Cloud it asks for less than the free plan's 5 steps at once", async () => {
  const { engine, fetched } = await startEngine({ INNGEST_BASE_URL: '' })
  await engine.start()
  await expect.poll(() => fetched.mock.calls).toHaveLength(1)
  const { functions } = JSON.parse(fetched.mock.lastCall![1]!.body as string)
  expect(functions.map(({ concurrency }: { concurrency?: number }) => concurrency)).toEqual([undefined, 2])
})

test('it registers no cron, and an overdue delivery makes it wake the endpoint and register again', async () => {
  const { engine, fetched } = await startEngine()
  const paths = () => fetched.mock.calls.map(([target]) => new URL(target as string).pathname)
  await engine.start()
  await expect.poll(paths).toEqual(['/fn/register'])
  expect(fetched.mock.lastCall![1]!.body).not.toContain('cron')

  vi.spyOn(engine, 'wake').mockImplementation(() => {})
  await (await addSchool()).publish()
  vi.setSystemTime(Date.now() + 20_000)
  onTestFinished(() => void vi.useRealTimers())
  await db().delivery.updateMany({ data: { nextAttemptAt: new Date(0) } })
  await expect.poll(() => paths().slice(0, 3)).toEqual(['/fn/register', '/e/event-key', '/fn/register'])
})
