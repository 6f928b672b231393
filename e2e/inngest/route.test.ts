import { expect, onTestFinished, test, vi } from 'vitest'
import { GET, POST, PUT } from '@/app/api/inngest/route'
import { createInngestEngine } from '@/inngest/create-inngest-engine'
import { runtime } from '@/lib/system/runtime'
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
  const fetched = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => Response.json({ ok: true }))
  const { close } = await startRuntime({ env: { ...env, ...more } })
  const job = { name: 'count', everyMs: 60_000, run: vi.fn(async () => {}) }
  const engine = (runtime().engine = createInngestEngine(runtime().settings, [job]))
  onTestFinished(async () => {
    await engine.stop()
    await close()
    fetched.mockRestore()
  })
  return { engine, fetched, job }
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
  await expect.poll(() => fetched.mock.calls).toHaveLength(2)
  const [target, init] = fetched.mock.lastCall!
  expect(target).toBe('http://127.0.0.1:1/fn/register')
  expect(JSON.parse(init!.body as string)).toMatchObject({ url })
})

test('when cron falls silent, the instance syncs again and runs the jobs itself', async () => {
  const { engine, fetched, job } = await startEngine()
  await engine.start()
  await expect.poll(() => job.run).toHaveBeenCalledOnce()
  vi.setSystemTime(Date.now() + 80_000)
  onTestFinished(() => void vi.useRealTimers())
  await expect.poll(() => job.run).toHaveBeenCalledTimes(2)
  expect(fetched).toHaveBeenCalledTimes(2)
})
