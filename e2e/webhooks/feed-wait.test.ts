import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { feedLimits } from '@/lib/contract/feed-limits'
import { publishBatch } from '@/lib/service/publish-events'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { workAs } from '@/lib/system/work'
import { feedReaders } from '@/lib/webhooks/events/feed-readers'
import { waitForEvents } from '@/lib/webhooks/events/wait-for-events'
import { apiClient, joined } from '../support/api'
import { startPgBouncer } from '../support/pgbouncer'
import { addCaller, startRuntime } from '../support/runtime'
import { PLATFORM_KEY, startService, type Service } from '../support/service'

let pooler: Awaited<ReturnType<typeof startPgBouncer>>
let here: Awaited<ReturnType<typeof startRuntime>>
let other: Service

// Two instances behind a transaction pooler: this process, whose readers the tests can see, and a built one.
beforeAll(async () => {
  pooler = await startPgBouncer()
  here = await startRuntime({ env: { DATABASE_URL: pooler.url } })
  other = await startService({ env: { DATABASE_URL: pooler.url } })
})
afterAll(async () => {
  await Promise.all([other.remove(), here.close()])
  await pooler.stop()
})

const LOW = { type: 'balance.low', data: { balance_seconds: 60, balance_minutes: 1 } } as const
const EMPTY = { data: [], next_after: 0 }
const publish = async (partner_id: string, event: object = LOW) =>
  (await publishBatch([{ ...event, partner_id } as never])).events[0]!

/** Resolves once the reader waits. Its wait is far longer than any test, so only a wake can end it. */
async function startReader(partnerId: string, query = {}) {
  const leaving = new AbortController()
  onTestFinished(() => leaving.abort())
  const before = feedReaders().get(partnerId)?.size ?? 0
  const call = { signal: leaving.signal, checkAccess: async () => {} }
  const page = workAs({ kind: 'rest', owner: partnerId }, () =>
    waitForEvents(partnerId, { after: 0, limit: 100, wait: 3600, ...query }, call),
  )
  await expect.poll(() => feedReaders().get(partnerId)?.size, { interval: 2 }).toBe(before + 1)
  // The partner's statements go in turn, so the reader's has begun by now.
  await workAs({ kind: 'rest', owner: partnerId }, () => db().$queryRaw`SELECT 1`)
  return { page, leave: () => leaving.abort() }
}

/** Fills the partner's places on the built instance. The one call too many shows that all the others wait. */
async function crowd(key: string) {
  const leaving = new AbortController()
  onTestFinished(() => leaving.abort())
  const calls = Array.from({ length: feedLimits.waitingReaders + 1 }, async (_, place) => {
    const request = { headers: { authorization: `Bearer ${key}` }, signal: leaving.signal }
    for (;;) {
      const response = await fetch(`${other.url}/api/v1/events?wait=30`, request)
      const body = await response.json()
      // On a loaded machine, so many calls at once may be refused as a pile.
      if (!body.detail?.includes('earlier calls')) return { place, status: response.status, body }
    }
  })
  for (const call of calls) call.catch(() => {})
  const refused = await Promise.race(calls)
  expect(refused).toMatchObject({ status: 429, body: { detail: expect.stringContaining('waiting for events') } })
  return { answers: () => Promise.all(calls.toSpliced(refused.place, 1)), leave: () => leaving.abort() }
}

describe('in this instance', () => {
  test('a commit wakes the readers that want its event, with no help from the watch', async () => {
    const { settings } = runtime()
    await expect.poll(() => runtime().shared.get('feed watch') ?? { running: false }).toEqual({ running: false })
    runtime().settings = { ...settings, databaseUrl: undefined }
    onTestFinished(() => void (runtime().settings = settings))
    const { partnerId } = await addCaller()
    const [any, typed] = [await startReader(partnerId), await startReader(partnerId, { type: 'participant.joined' })]
    await publish((await addCaller()).partnerId)
    const low = await publish(partnerId)
    expect(await any.page).toEqual({ data: [low], next_after: low.id })
    const join = await publish(partnerId, joined(partnerId))
    expect(await typed.page).toEqual({ data: [join], next_after: join.id })
    expect(feedReaders().size).toBe(0)
  })

  test("readers hold no connection, and hear of another instance's event", async () => {
    const { partnerId } = await addCaller()
    const readers = []
    while (readers.length <= here.pool.options.max) readers.push(await startReader(partnerId, { type: LOW.type }))
    await expect.poll(() => here.pool.totalCount - here.pool.idleCount).toBe(0)

    const publishedAt = performance.now()
    await other.platform.post('/platform/events', joined(partnerId))
    const acquire = vi.spyOn(runtime().queue, 'acquire')
    onTestFinished(() => acquire.mockRestore())
    const event = await other.platform.post('/platform/events', { ...LOW, partner_id: partnerId })
    for (const { page } of readers) expect((await page).data).toEqual([event])
    // Fair use must take the read that found it for a new call, and not for one as old as its wait.
    const [last] = acquire.mock.calls.findLast(([work]) => work.owner === partnerId)!
    expect(last.startedAt).toBeGreaterThan(publishedAt)
  })

  test('a wait ends with an empty page when its time is up, or its client leaves', async () => {
    const { partnerId } = await addCaller()
    const brief = waitForEvents(partnerId, { after: 7, limit: 1, wait: 0.05 }, { checkAccess: async () => {} })
    expect(await brief).toEqual({ data: [], next_after: 7 })
    const reader = await startReader(partnerId)
    reader.leave()
    expect(await reader.page).toEqual(EMPTY)
    expect(feedReaders().size).toBe(0)
  })
})

describe('over HTTP', () => {
  test('`wait` is bounded, a client that leaves frees its place, and other calls go on', async () => {
    const { id, key, api } = await other.addPartner()
    for (const wait of ['31', '-1', '1.5', 'soon']) {
      expect((await api.call('GET', `/events?wait=${wait}`)).body.detail).toMatch(/^wait: /)
    }
    const first = await crowd(key)
    expect(await api.get('/events')).toEqual(EMPTY)
    first.leave()
    const second = await vi.waitFor(async () => {
      expect((await api.call('GET', '/events?wait=1')).status).toBe(200)
      return crowd(key)
    }, 20_000)
    const event = await publish(id)
    for (const { body } of await second.answers()) expect(body.data).toEqual([event])
  })

  test('a key that was revoked during its wait gets no event', async () => {
    const { id, key, api } = await other.addPartner()
    const waiting = await crowd(key)
    const [{ id: keyId }] = (await api.get('/api-keys')).data
    await apiClient(other.url, { authorization: `Bearer ${PLATFORM_KEY}`, 'x-whiteboard-partner': id }).delete(
      `/api-keys/${keyId}`,
    )
    await expect.poll(async () => (await api.call('GET', '/events')).status).toBe(401)
    await publish(id)
    for (const { status } of await waiting.answers()) expect(status).toBe(401)
  })

  test('a stop answers the waiting calls, and does not wait for them', async () => {
    const waiting = await crowd((await other.addPartner()).key)
    // Their 30 s are longer than a stop may take.
    expect(await other.stop()).toBe(0)
    for (const answer of await waiting.answers()) expect(answer).toMatchObject({ status: 200, body: EMPTY })
  })
})
