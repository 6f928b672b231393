import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { addSchool } from '@/e2e/support/in-process-school'
import { startRuntime } from '@/e2e/support/runtime'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { workEndpoint } from './work-endpoint'

const resolve = vi.fn(async () => ['127.0.0.1'])
beforeAll(async () => (await startRuntime({ resolve, env: { LOG_LEVEL: 'silent' } })).close)

const work = (endpointId: string) => workEndpoint(endpointId, { signal: new AbortController().signal, pollMs: 50 }).done

async function countOwnFaults(stage: string) {
  const { values } = await runtime().metrics.ownFaults.get()
  return values.find(({ labels }) => labels.stage === stage)?.value ?? 0
}

test.each<[string, (endpointId: string) => unknown]>([
  ['send', () => resolve.mockRejectedValueOnce(Object.assign(new Error('refused'), { code: 'ECONNREFUSED' }))],
  ['prepare', (id) => db().endpoint.update({ where: { id }, data: { secret: 'damaged' } })],
])('a fault of ours at `%s` is logged and counted, and the partner sees none', async (stage, spoil) => {
  const { caller, endpoint, publish, states } = await addSchool()
  const logged = vi.spyOn(runtime().log, 'error')
  onTestFinished(() => logged.mockRestore())
  await publish()
  await spoil(endpoint.id)

  expect((await work(endpoint.id)).nextDueInMs).toBeGreaterThan(0)
  expect(await states()).toEqual(['pending 0'])
  expect((await getEndpoint(caller.partnerId, endpoint.id)).health).toMatchObject({
    status: 'idle',
    failing_since: null,
  })
  expect(logged).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ stage }), 'attempt not counted')
  expect(await countOwnFaults(stage)).toBe(1)
})

test('once three partners that answered cannot be connected to, attempts are no longer counted', async () => {
  const post = vi.spyOn(runtime().egress, 'post')
  onTestFinished(() => post.mockRestore())
  const schools = await Promise.all(
    ['a', 'b', 'c'].map((host) => addSchool(undefined, { url: `https://${host}.test/` })),
  )
  const blank = { ip: null, responseBody: null, errorCode: null, location: null, retryAfter: null }
  for (const outcome of [
    { statusCode: 204, error: null },
    { statusCode: null, error: 'timeout' },
  ] as const) {
    post.mockResolvedValue({ ...blank, ...outcome })
    for (const { publish, endpoint } of schools) {
      await publish()
      await work(endpoint.id)
    }
  }
  expect(await Promise.all(schools.map(({ states }) => states()))).toEqual(
    ['pending 1', 'pending 1', 'pending 0'].map((state) => ['delivered 1', state]),
  )
})
