import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { addSchool } from '@/e2e/support/in-process-school'
import { startRuntime } from '@/e2e/support/runtime'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { db, transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { lockLeasing } from './lease-new-deliveries'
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

const delivered = {
  ip: null,
  responseBody: '',
  errorCode: null,
  location: null,
  retryAfter: null,
  statusCode: 204,
  error: null,
}

function spyOnEgress(method) {
  const spy = vi.spyOn(runtime().egress, method)
  onTestFinished(() => spy.mockRestore())
  return spy
}

/** Until `call`, every URL is congested. */
function congest() {
  spyOnEgress('isCongested').mockReturnValue(true)
  const waitForRoom = spyOnEgress('waitForRoom').mockImplementation(() => {})
  return {
    waitForRoom,
    call: () => waitForRoom.mock.lastCall[1](),
    post: spyOnEgress('post').mockResolvedValue(delivered),
  }
}

const countLeases = (endpointId) => db().lease.count({ where: { endpointId } })

test.each([
  [{ paused: true }, []],
  [{ url: 'https://127.0.0.1:1/new' }, ['https://127.0.0.1:1/new']],
])('an endpoint that waits for room leases nothing, and then heeds %o', async (change, urls) => {
  const { caller, endpoint, publish } = await addSchool()
  const { waitForRoom, call, post } = congest()
  await publish()
  const done = work(endpoint.id)
  await expect.poll(() => waitForRoom).toHaveBeenCalled()
  expect(await countLeases(endpoint.id)).toBe(0)
  await updateEndpoint(caller, endpoint.id, change)
  await Promise.all([call(), done])
  expect(post.mock.calls.map(([{ url }]) => url)).toEqual(urls)
})

test("an endpoint is a newcomer only at its first wait for room, and its requests take its partner's turn", async () => {
  const { caller, endpoint, publish } = await addSchool(undefined, { max_in_flight: 1 })
  const { waitForRoom, call, post } = congest()
  await publish(2)
  const done = work(endpoint.id)
  for (const waits of [1, 2]) {
    await expect.poll(() => waitForRoom).toHaveBeenCalledTimes(waits)
    await call()
  }
  await done
  expect(waitForRoom.mock.calls.map(([, , isNewcomer]) => isNewcomer)).toEqual([true, false])
  expect(post.mock.calls.map(([{ partnerId }]) => partnerId)).toEqual([caller.partnerId, caller.partnerId])
})

test('what a publish leased for a congested server is given back, and a stop ends the wait', async () => {
  const { endpoint, publish, states } = await addSchool()
  const { waitForRoom, call, post } = congest()
  const stopping = new AbortController()
  let worker
  const send = (leased) => (worker = workEndpoint(endpoint.id, { signal: stopping.signal, pollMs: 50 }, leased))
  vi.spyOn(runtime().engine, 'offer').mockReturnValueOnce({ most: 10, send })
  await publish(2)
  await expect.poll(() => waitForRoom).toHaveBeenCalledOnce()
  expect(await countLeases(endpoint.id)).toBe(0)
  stopping.abort()
  expect((await worker.done).nextDueInMs).toBeGreaterThan(0)
  expect([await states(), post.mock.calls]).toEqual([['pending 0', 'pending 0'], []])
  // No place is held for a worker that has ended.
  expect(call()).toBeUndefined()
})

test('an endpoint with max_per_second is not held back', async () => {
  const { endpoint, publish, states } = await addSchool(undefined, { max_per_second: 10 })
  congest()
  await publish()
  await work(endpoint.id)
  expect(await states()).toEqual(['delivered 1'])
})

test('a slot that is freed while a commit finds none is used at once', async () => {
  const { endpoint, publish } = await addSchool(undefined, { max_in_flight: 2 })
  const ends = []
  spyOnEgress('post').mockImplementation(() => new Promise((resolve) => ends.push(() => resolve(delivered))))
  let worker
  const options = { signal: new AbortController().signal, pollMs: 3_600_000 }
  const send = (leased) => (worker ? worker.send(leased) : (worker = workEndpoint(endpoint.id, options, leased)))
  const offer = vi.spyOn(runtime().engine, 'offer').mockReturnValue({ most: 10, send })
  onTestFinished(() => offer.mockRestore())
  for (let count = 0; count < 3; count++) await publish()
  await expect.poll(() => ends.length).toBe(2)

  // The claim waits for this lock, after the worker has handed over what was finished.
  await transaction(async (tx) => {
    await lockLeasing(tx, [endpoint.id])
    worker.nudge()
    await expect
      .poll(
        () => tx.$queryRaw`SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))`,
      )
      .toHaveLength(1)
    ends[0]()
  })
  await expect.poll(() => ends.length).toBe(3)
  ends.forEach((end) => end())
  await worker.done
})

test('while another holds its slots, an endpoint is looked at the less often the longer it has waited', async () => {
  const { endpoint, publish } = await addSchool(undefined, { max_in_flight: 1 })
  await publish(2)
  const where = { endpointId: endpoint.id }
  const { id } = await db().delivery.findFirstOrThrow({ where })
  await db().lease.create({ data: { ...where, deliveryId: id, token: 'other', expiresAt: new Date(Date.now() + 6e5) } })
  async function restAfter(waitedMs: number) {
    await db().delivery.updateMany({ where, data: { nextAttemptAt: new Date(Date.now() - waitedMs) } })
    return (await workEndpoint(endpoint.id, { signal: new AbortController().signal, pollMs: 60_000 }).done).nextDueInMs
  }
  expect(await restAfter(0)).toBeLessThan(5000)
  expect(await restAfter(80_000)).toBeGreaterThan(15_000)
  expect(await restAfter(3_600_000)).toBeLessThanOrEqual(60_000)
})
