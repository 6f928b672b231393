import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { exampleOf } from '@/lib/contract/catalog'
import { apiClient } from '../support/api'
import { answering, connectPartner, idsOf } from '../support/connect'
import { query } from '../support/postgres'
import { PLATFORM_KEY, startService, type Service } from '../support/service'

let service: Service
beforeAll(async () => {
  service = await startService({ env: { RETRY_SCHEDULE: '10ms,10ms' } })
})
afterAll(() => service.remove())

const ALWAYS = '2000-01-01T00:00:00Z'

test('250 deliveries of several attempts page as 100, 100 and 50, while more arrive', async () => {
  const { api, partner, path } = await connectPartner(service, answering(500))
  const events = await partner.publishMany(250)
  await expect.poll(async () => (await api.get(path)).health.pending).toBe(0)
  const pages = []
  for (let cursor = ''; cursor !== null;) {
    const page = await api.get(`/deliveries?cursor=${cursor}`)
    pages.push(page.data)
    cursor = page.next_cursor
    await partner.publishMany(7)
  }
  expect(pages.map((page) => page.length)).toEqual([100, 100, 50])
  expect(pages.flat()).toMatchObject(
    events.toReversed().map(({ id }: { id: number }) => ({ event_id: id, attempt_count: 3 })),
  )
})

test("a page may end in the middle of one event's deliveries", async () => {
  const { api, partner, receiver } = await connectPartner(service)
  for (let more = 0; more < 2; more++) await api.post('/endpoints', { url: receiver.url })
  await partner.publishMany(2)
  const first = await api.get('/deliveries?limit=4')
  const second = await api.get(`/deliveries?limit=4&cursor=${first.next_cursor}`)
  const ids = idsOf([...first.data, ...second.data])
  expect(ids).toEqual([...new Set(ids)].sort((a, b) => b - a))
  expect([ids.length, second.next_cursor]).toEqual([6, null])
})

test('each filter finds its deliveries, and time goes by acceptance', async () => {
  const { api, partner, endpoint, settled } = await connectPartner(service, ({ event }, response) =>
    response.writeHead(event.type === 'balance.low' ? 503 : 200).end(),
  )
  const long = 'урок-'.repeat(50)
  const lesson = await partner.publish({ lesson_id: long, external_id: "50%_of 'algebra'" })
  await sleep(5)
  const { type, data } = exampleOf('balance.low')
  const low = await service.platform.post('/platform/events', {
    partner_id: partner.id,
    type,
    data,
    created_at: ALWAYS,
  })
  await settled(lesson.id, 'delivered')
  const { accepted_at } = await settled(low.id, 'undelivered')

  const cases: [Record<string, string>, { id: number }[]][] = [
    [{ endpoint_id: endpoint.id }, [low, lesson]],
    [{ endpoint_id: 'ep_other' }, []],
    [{ status: ' Undelivered' }, [low]],
    [{ status_code: '200' }, [lesson]],
    [{ type: 'balance.low' }, [low]],
    [{ q: ` ${lesson.id} ` }, [lesson]],
    [{ q: long }, [lesson]],
    [{ q: "50%_of 'algebra'" }, [lesson]],
    [{ q: '%' }, []],
    [{ q: '%_OF', match: 'auto' }, [lesson]],
    [{ q: '5%a', match: 'auto' }, []],
    [{ q: long, type: 'balance.low' }, []],
    [{ since: accepted_at }, [low]],
    [{ until: accepted_at }, [lesson]],
    [{ since: '2999-01-01T00:00:00Z' }, []],
    [{ until: '2999-01-01T00:00:00Z' }, [low, lesson]],
  ]
  for (const [filter, expected] of cases) {
    const found = (await api.get(`/deliveries?${new URLSearchParams(filter)}`)).data
    expect({ filter, found }).toMatchObject({ filter, found: expected.map(({ id }) => ({ event_id: id })) })
  }
  // Unescaped, the offset's plus arrives as a space.
  expect((await api.get(`/deliveries?since=${accepted_at}`)).data).toHaveLength(1)
})

describe('recover', () => {
  test('sends what was missed, and nothing that was delivered or made up', async () => {
    const { api, partner, path, receiver, settled } = await connectPartner(service)
    const got = await partner.publish()
    const { id } = await settled(got.id, 'delivered')
    receiver.respond(answering(500))
    await api.post(`/deliveries/${id}/resend`)
    const [missed, tested] = [await partner.publish(), await api.post('/webhook/test')]
    for (const event of [got, missed, tested]) await settled(event.id, 'undelivered')

    receiver.respond()
    receiver.requests.length = 0
    expect(await api.get(`${path}/recover?since=${ALWAYS}`)).toEqual({
      count: 1,
      pending: 0,
      last_event_id: expect.any(Number),
    })
    expect(await api.post(`${path}/recover`, { since: '2999-01-01T00:00:00Z' })).toEqual({ count: 0 })
    expect(await api.post(`${path}/recover`, { since: ALWAYS })).toEqual({ count: 1 })
    expect((await settled(missed.id, 'delivered')).attempts.at(-1).number).toBe(4)
    expect(receiver.requests.map(({ event }) => event.id)).toEqual([missed.id])
    expect(await api.get(`${path}/recover?since=${ALWAYS}`)).toEqual({
      count: 0,
      pending: 0,
      last_event_id: expect.any(Number),
    })
  })

  test('covers events older than the endpoint, by its present filter', async () => {
    const { api, partner, receiver, received } = await connectPartner(service)
    await api.delete('/webhook')
    const events = []
    for (const count of [1000, 1000, 50]) events.push(...(await partner.publishMany(count)))
    const recover = async (settings: object) => {
      const { id } = await api.post('/endpoints', { url: receiver.url, ...settings })
      return (await api.post(`/endpoints/${id}/recover`, { since: ALWAYS })).count
    }
    expect(await recover({ event_types: ['balance.low'] })).toBe(0)
    expect(await recover({ url: `${receiver.url}/sandbox`, sandbox: true })).toBe(0)
    expect(await recover({ event_types: ['participant.joined'], max_in_flight: 50 })).toBe(2050)
    await expect.poll(received).toEqual(idsOf(events))
  })
})

test('erasing a partner leaves only its id in the operator’s log, and spares the others', async () => {
  const [erased, kept] = [await connectPartner(service), await connectPartner(service)]
  const { id } = erased.partner
  const event = await kept.partner.publish()
  await erased.settled((await erased.partner.publish({ name: 'Erased name' })).id, 'delivered')
  await service.platform.put(`/platform/partners/${id}/balance`, { seconds: 10 })
  await service.platform.post(`/platform/partners/${id}/portal-links`)
  const people = ['a', 'b'].map((person) => ({ id: person, role: 'student', name: 'Erased name' }))
  await service.platform.put(`/platform/partners/${id}/lessons/l/presence`, { external_id: null, mode: 'full', people })
  erased.receiver.respond(() => {})
  for (const count of [1000, 100]) await erased.partner.publishMany(count)

  await service.platform.delete(`/platform/partners/${id}`)
  const takeLog = `DELETE FROM audit_entries WHERE partner_id = '@platform' AND target = $1 RETURNING action`
  expect((await query(service.env.DATABASE_URL!, takeLog, [id])).map(({ action }) => action).sort()).toEqual([
    'partner.created',
    'partner.erased',
    'portal_link.made',
  ])
  const tables = JSON.stringify(
    await query(service.env.DATABASE_URL!, "SELECT schema_to_xml('public', true, false, '')"),
  )
  expect([id, erased.endpoint.id, 'Erased name', kept.partner.id].filter((text) => tables.includes(text))).toEqual([
    kept.partner.id,
  ])
  expect((await erased.api.call('GET', '/events')).status).toBe(401)
  expect((await service.platform.call('DELETE', `/platform/partners/${id}`)).status).toBe(404)
  await kept.settled(event.id, 'delivered')
})

test('a partner may run 60 tests a minute, and others are not held to its count', async () => {
  const [busy, other] = [await service.addPartner(), await service.addPartner()]
  for (let count = 0; count < 60; count++) await busy.api.post('/webhook/test')
  const { status, headers } = await busy.api.call('POST', '/webhook/test')
  expect(status).toBe(429)
  expect(Number(headers.get('retry-after'))).toBeGreaterThan(0)
  expect((await other.api.call('POST', '/webhook/test')).status).toBe(202)
})

test('a revoked key stops working', async () => {
  const { api } = await service.addPartner()
  const { id, key } = await api.post('/api-keys', { name: 'staging' })
  const staging = apiClient(service.url, key)
  expect((await staging.call('GET', '/api-keys')).text).not.toContain(key)
  await api.delete(`/api-keys/${id}`)
  expect((await staging.call('GET', '/api-keys')).status).toBe(401)
})

test('metrics take the platform key, and show the backlog and the attempts', async () => {
  const { api, path, partner, settled } = await connectPartner(service)
  const scrape = (key: string) => fetch(`${service.url}/api/metrics`, { headers: { authorization: `Bearer ${key}` } })
  const read = async (name: string) => {
    const lines = (await (await scrape(PLATFORM_KEY)).text()).split('\n')
    return Number(lines.find((line) => line.startsWith(`webhooks_${name} `))?.split(' ')[1] ?? 0)
  }
  expect((await scrape(partner.key)).status).toBe(401)
  await expect.poll(() => read('backlog')).toBe(0)
  const delivered = await read('attempts_total{outcome="delivered"}')
  await settled((await partner.publish()).id, 'delivered')
  await api.patch(path, { paused: true })
  await partner.publishMany(3)
  expect(await read('attempts_total{outcome="delivered"}')).toBe(delivered + 1)
  expect(await read('first_attempt_latency_seconds_count')).toBeGreaterThan(0)
  expect([await read('backlog'), await read('oldest_due_seconds')]).toEqual([3, 0])

  await api.patch(path, { paused: false })
  const hanging = await connectPartner(service, () => {})
  await hanging.partner.publish()
  await expect.poll(() => read('oldest_due_seconds')).toBeGreaterThan(0)
})
