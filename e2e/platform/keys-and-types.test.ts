import { randomUUID } from 'node:crypto'
import { Ajv2020 } from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { apiClient, joined, type ApiClient } from '../support/api'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { readTables } from '../support/run-command'
import { PLATFORM_KEY, startService, type Service } from '../support/service'
import { recordingReady } from './recording-ready'

/** Two instances on one database: changes go to the first, and are looked for on the second. */
let first: Service
let second: Service
beforeAll(async () => {
  first = await startService({ database: 'postgres' })
  second = await startService({ env: first.env })
})
afterAll(() => Promise.all([first.remove(), second.remove()]))

const actingFor = (id: string, key = PLATFORM_KEY) =>
  apiClient(second.url, { authorization: `Bearer ${key}`, 'x-whiteboard-partner': id })
const typesIn = async (api: ApiClient, path: string) => (await api.get(path)).data.map(({ type }: never) => type)
const statusOf = async (...call: Parameters<ApiClient['call']>) => (await second.platform.call(...call)).status

async function auditOf(target: string) {
  const { data } = await second.platform.get('/platform/audit-log?partner_id=@platform')
  return data.filter((entry: { target: string }) => entry.target.startsWith(target)).reverse()
}

describe.concurrent('platform keys', () => {
  test('a key works on every instance at once, and on none once it is revoked', async () => {
    const partner = await first.addPartner()
    const { id, key } = await first.platform.post('/platform/keys', { name: 'Video' })
    const publish = async ({ url }: Service) =>
      (await apiClient(url, key).call('POST', '/platform/events', joined(partner.id))).status
    const metrics = async () =>
      (await fetch(`${second.url}/api/metrics`, { headers: { authorization: `Bearer ${key}` } })).status
    expect([await publish(second), await publish(first), await metrics()]).toEqual([202, 202, 200])

    const listed = await second.platform.get('/platform/keys')
    expect(listed.data).toContainEqual(expect.objectContaining({ id, name: 'Video', last_used_at: expect.any(String) }))
    expect(JSON.stringify([listed, await readTables(first.env)])).not.toContain(key)

    // Keeps the second instance's copy as fresh as it can be.
    await publish(second)
    await first.platform.delete(`/platform/keys/${id}`)
    expect([await publish(second), await publish(first), await metrics()]).toEqual([401, 401, 401])
    expect((await actingFor(partner.id, key).call('GET', '/endpoints')).status).toBe(401)
    expect(await statusOf('DELETE', `/platform/keys/${id}`)).toBe(404)
    expect(await auditOf('Video')).toMatchObject([
      { action: 'platform_key.created', target: `Video wbp_…${key.slice(-4)}`, actor: { name: 'PLATFORM_API_KEY' } },
      { action: 'platform_key.revoked' },
    ])
  })

  test('a key acts for the partner that it names, and the audit log names the key', async () => {
    const [partner, other] = [await first.addPartner(), await first.addPartner()]
    const { key } = await first.platform.post('/platform/keys', { name: 'Back office' })
    const acting = actingFor(partner.id, key)
    const { id } = await acting.put('/webhook', { url: 'https://127.0.0.1:1/' })
    await acting.post('/invitations', { email: `${randomUUID()}@school.test` })
    await acting.delete(`/teammates/${(await acting.get('/teammates')).data[0].id}`)

    expect((await partner.api.get('/webhook')).id).toBe(id)
    const actor = { kind: 'platform', name: `Back office wbp_…${key.slice(-4)}` }
    expect((await partner.api.get('/audit-log?limit=3')).data).toMatchObject(
      ['invitation.cancelled', 'teammate.invited', 'endpoint.created'].map((action) => ({ action, actor })),
    )
    const statuses = [
      actingFor(other.id, key),
      actingFor('nobody', key),
      apiClient(second.url, key),
      actingFor(partner.id, other.key),
      actingFor('@platform', partner.key),
      actingFor(partner.id, partner.key),
    ].map(async (api) => (await api.call('GET', `/endpoints/${id}`)).status)
    expect(await Promise.all(statuses)).toEqual([404, 404, 401, 403, 403, 200])
  })

  test("acting for a partner has no rate limit, and uses up none of the partner's", async () => {
    const partner = await first.addPartner()
    await Promise.all(Array.from({ length: 61 }, () => actingFor(partner.id).post('/webhook/test')))
    await apiClient(second.url, partner.key).post('/webhook/test')
  })
})

describe('added types', () => {
  async function addType(definition: object = recordingReady) {
    const type = `lesson.recording_${randomUUID().slice(0, 8)}`
    await first.platform.put(`/platform/event-types/${type}`, definition)
    const partner = await first.addPartner()
    const eventOf = (data: unknown = recordingReady.example) => ({ partner_id: partner.id, type, data })
    return {
      type,
      partner,
      eventOf,
      publish: (data?: unknown) => second.platform.post('/platform/events', eventOf(data)),
    }
  }

  test('one reaches only those who ask for it: in filters, the feed and a recovery', async () => {
    const { type, partner, publish } = await addType()
    const receiver = await startReceiver()
    onTestFinished(receiver.close)
    const add = (name: string, event_types?: string[]) =>
      partner.api.post('/endpoints', { url: `${receiver.url}/${name}`, event_types })
    const endpoints = [
      await add('old'),
      await add('named', [type.toUpperCase()]),
      await add('every', ['balance.low', '*']),
    ]
    expect(endpoints.map(({ event_types }) => event_types)).toEqual([null, [type], ['*']])

    const event = await publish({ url: 'https://studio.test/2', lesson_id: 'Урок 7' })
    await first.platform.put(`/platform/partners/${partner.id}/balance`, { seconds: 7200 })
    await partner.publish()
    const owedTo = async ({ id }: { id: string }) =>
      (await typesIn(partner.api, `/deliveries?endpoint_id=${id}`)).reverse()
    const all = [type, 'balance.changed', 'participant.joined']
    expect(await Promise.all(endpoints.map(owedTo))).toEqual([['participant.joined'], [type], all])

    await expect.poll(() => receiver.requests.length).toBe(5)
    const request = receiver.requests.find(({ path }) => path.endsWith('named'))!
    expect([request.body.toString(), request.headers['x-whiteboard-event']]).toEqual([JSON.stringify(event), type])
    expect(Object.keys(event.data)).toEqual(['url', 'lesson_id'])
    expect(verifiesWithStripe(request, endpoints[1].secret)).toBe(true)

    expect(await typesIn(partner.api, '/events?limit=1')).toEqual(['participant.joined'])
    expect(await typesIn(partner.api, `/events?type=${type}`)).toEqual([type])
    expect(await typesIn(partner.api, '/events?type=*')).toEqual(all)
    expect(await typesIn(partner.api, '/deliveries?type=*')).toHaveLength(5)
    expect(await typesIn(partner.api, `/deliveries?type=${type}&q=Урок 7`)).toEqual([type, type])

    const late = [await add('late-old'), await add('late-named', [type]), await add('late-every', ['*'])]
    for (const { id } of late) await partner.api.post(`/endpoints/${id}/recover`, { since: '2000-01-01T00:00:00Z' })
    await expect.poll(() => Promise.all(late.map(owedTo))).toEqual([['participant.joined'], [type], all])
  })

  test('one is in the catalog and in OpenAPI, and a sandbox alone gets its sample', async () => {
    const { type, partner } = await addType()
    const entry = (await partner.api.get('/event-types')).data.find((each: { type: string }) => each.type === type)
    expect(entry).toMatchObject({ added: true, description_ru: recordingReady.description.ru })
    const { webhooks } = await second.platform.get('/openapi.json')
    for (const { schema, example } of [entry, webhooks[type].post.requestBody.content['application/json']]) {
      const fits = addFormats(new Ajv2020()).compile(schema)
      expect([fits(example), fits({ ...example, data: { ...example.data, url: 7 } })]).toEqual([true, false])
    }

    const live = await partner.api.post('/endpoints', { url: 'https://127.0.0.1:1/live', event_types: ['*'] })
    const sandbox = await partner.api.post('/endpoints', { url: 'https://127.0.0.1:1/sandbox', sandbox: true })
    const sample = async ({ id }: { id: string }, type: string) =>
      (await partner.api.call('POST', `/endpoints/${id}/test`, { type })).body
    expect((await sample(sandbox, type)).data).toEqual(recordingReady.example)
    expect((await sample(sandbox, 'balance.changed')).data.kind).toBe('top_up')
    expect((await sample(live, type)).code).toBe('sample_needs_sandbox')
    expect((await sample(sandbox, 'partner.balance_low')).code).toBe('invalid_request')
    expect(await typesIn(partner.api, '/events?type=*')).toEqual([])
  })

  test('its data is validated, a batch lists every bad event, and a repeat may order its fields otherwise', async () => {
    const { partner, eventOf } = await addType()
    const events = [
      eventOf(),
      eventOf({ lesson_id: 'a' }),
      joined(partner.id, { name: 7 }),
      { ...eventOf(), type: 'lesson.unheard_of' },
      eventOf({ ...recordingReady.example, age: 9 }),
      eventOf('text'),
      null,
    ]
    const { status, body } = await second.platform.call('POST', '/platform/events/batch', { events })
    expect([status, ...body.errors.map(({ index, field }: never) => `${index} ${field}`)]).toEqual([
      422,
      '1 events[1].data.url',
      '2 events[2].data.name',
      '3 events[3].type',
      '4 events[4].data.age',
      '5 events[5].data',
      '6 events[6]',
    ])
    expect(await typesIn(partner.api, '/events?type=*')).toEqual([])

    const publish = (data: object) =>
      second.platform.call('POST', '/platform/events', { ...eventOf(data), idempotency_key: 'k' })
    const accepted = await publish({ lesson_id: 'a', url: 'https://studio.test/' })
    expect((await publish({ url: 'https://studio.test/', lesson_id: 'a' })).text).toBe(accepted.text)
    expect((await publish({ url: 'https://studio.test/', lesson_id: 'b' })).status).toBe(409)
  })

  test('a lesson_id that is no text is only data', async () => {
    const { partner, publish } = await addType({ ...recordingReady, schema: {} })
    await partner.api.put('/webhook', { url: 'https://127.0.0.1:1/', event_types: ['*'] })
    await publish({ lesson_id: 7, external_id: { a: 1 } })
    expect((await partner.api.get('/deliveries')).data).toMatchObject([{ lesson_id: null, external_id: null }])
  })

  test('a change or a deletion holds on every instance, and leaves stored events and filters alone', async () => {
    const { type, partner, eventOf, publish } = await addType()
    const path = `/platform/event-types/${type}`
    const endpoint = await partner.api.put('/webhook', { url: 'https://127.0.0.1:1/', event_types: [type] })
    const keyed = { ...eventOf(), idempotency_key: 'k' }
    const before = await second.platform.post('/platform/events', keyed)
    async function expectOnlyRepeatsToPass() {
      expect(await second.platform.post('/platform/events', keyed)).toEqual(before)
      const events = [
        { ...keyed, idempotency_key: 'new' },
        keyed,
        { ...keyed, data: { ...recordingReady.example, lesson_id: 'other' } },
      ]
      const { status, body } = await second.platform.call('POST', '/platform/events/batch', { events })
      expect([status, ...body.errors.map(({ index }: never) => index)]).toEqual([422, 0, 2])
    }

    const example = { ...recordingReady.example, seconds: 60 }
    const stricter = { ...recordingReady, example, schema: { ...recordingReady.schema, required: ['seconds'] } }
    const changed = await first.platform.put(path, stricter)
    expect(await statusOf('POST', '/platform/events', eventOf())).toBe(422)
    await expectOnlyRepeatsToPass()
    expect(await first.platform.put(path, stricter)).toEqual(changed)
    expect((await second.platform.get('/platform/event-types')).data).toContainEqual({ ...changed, ...stricter })
    const after = await publish(example)

    await first.platform.delete(path)
    expect([await statusOf('POST', '/platform/events', eventOf(example)), await statusOf('DELETE', path)]).toEqual([
      422, 404,
    ])
    await expectOnlyRepeatsToPass()
    expect(await typesIn(partner.api, '/event-types')).not.toContain(type)
    expect((await partner.api.get(`/events?type=${type}`)).data).toEqual([before, after])
    await partner.publish()
    expect((await partner.api.get('/deliveries')).data).toMatchObject(Array(2).fill({ type, status: 'pending' }))
    await partner.api.patch(`/endpoints/${endpoint.id}`, { event_types: [type, 'balance.low'] })
    const refused = await partner.api.call('POST', '/endpoints', {
      url: endpoint.url,
      event_types: ['balance.low', type],
    })
    expect([refused.status, refused.body.errors[0].field]).toEqual([422, 'event_types[1]'])

    await first.platform.put(path, recordingReady)
    await publish()
    expect(await typesIn(partner.api, '/deliveries')).toEqual([type, type, type])
    expect(await auditOf(type)).toMatchObject([
      { action: 'event_type.added' },
      { action: 'event_type.changed', fields: ['schema', 'example'] },
      { action: 'event_type.deleted' },
      { action: 'event_type.added' },
    ])
  })

  test.each(['lesson.ended', 'balance.changed', 'partner.balance_low', 'partner.mine', 'nodots', '*', 'урок.начат'])(
    '%s cannot be defined or deleted',
    async (type) => {
      const path = `/platform/event-types/${encodeURIComponent(type)}`
      expect([await statusOf('PUT', path, recordingReady), await statusOf('DELETE', path)]).toEqual([422, 422])
    },
  )

  test.each([
    ['schema.$ref', { schema: { $ref: 'https://127.0.0.1:1/schema.json' } }],
    ['schema', { schema: '{}' }],
    ['example.url', { example: { lesson_id: 'a', url: 'no link' } }],
    ['example', { example: undefined }],
    ['description.en', { description: { ru: 'Запись' } }],
  ])('a bad %s is 422, and adds nothing', async (field, change) => {
    const { status, body } = await first.platform.call('PUT', '/platform/event-types/a.b', {
      ...recordingReady,
      ...change,
    })
    expect([status, body.errors[0].field]).toEqual([422, field])
    expect(await typesIn(first.platform, '/platform/event-types')).not.toContain('a.b')
  })
})

describe('@platform', () => {
  test('hears of a balance by signed webhook and in its feed, and the school hears balance.changed', async () => {
    const own = actingFor('@platform')
    const receiver = await startReceiver()
    onTestFinished(receiver.close)
    const { secret } = await own.put('/webhook', { url: receiver.url })
    const partner = await first.addPartner()
    const balance = `/platform/partners/${partner.id}/balance`
    const report = (secondsAgo: number, ids: string[]) =>
      first.platform.put(`/platform/partners/${partner.id}/lessons/1/presence`, {
        external_id: null,
        mode: 'full',
        people: ids.map((id) => ({ id, role: 'student', name: id })),
        at: new Date(Date.now() - secondsAgo * 1000),
      })
    await first.platform.put(balance, { seconds: 3600 })
    await first.platform.post(`${balance}/adjustments`, { seconds: -3590, reason: 'Ошибка', idempotency_key: 'a' })
    await report(60, ['a', 'b'])
    await report(0, [])
    for (const { platform } of [first, second])
      await platform.post(`${balance}/top-ups`, { seconds: 120, idempotency_key: 't' })

    await expect.poll(() => receiver.requests.length).toBe(3)
    const { data: feed } = await own.get('/events')
    const left = (balance_seconds: number, balance_minutes: number) => ({ balance_seconds, balance_minutes })
    expect(feed.map(({ type, data }: never) => [type, data])).toEqual([
      ['partner.balance_low', { partner_id: partner.id, ...left(10, 0) }],
      ['partner.balance_exhausted', { partner_id: partner.id, ...left(0, 0) }],
      ['partner.balance_restored', { partner_id: partner.id, ...left(120, 2) }],
    ])
    expect(receiver.requests.map(({ event }) => event).sort((a, b) => a.id - b.id)).toEqual(feed)
    expect(receiver.requests.every((request) => verifiesWithStripe(request, secret))).toBe(true)
    expect((await own.get(`/deliveries?q=${partner.id}`)).data).toHaveLength(3)
    expect(
      (await partner.api.get('/events?type=balance.changed')).data.map(({ data }: never) => JSON.stringify(data)),
    ).toEqual(
      [
        { kind: 'set', seconds: 3600, reason: null, ...left(3600, 60) },
        { kind: 'adjustment', seconds: -3590, reason: 'Ошибка', ...left(10, 0) },
        { kind: 'top_up', seconds: 120, reason: null, ...left(120, 2) },
      ].map((data) => JSON.stringify(data)),
    )
    expect((await typesIn(partner.api, '/events?type=*')).join()).not.toContain('partner.')
    await own.delete('/webhook')
  })

  test('is no school: it is in no list or total, and cannot be erased, published to or reported to', async () => {
    const own = actingFor('@platform')
    const partner = await first.addPartner()
    const totals = () => second.platform.get('/platform/overview')
    const { partners, pending } = await totals()
    const { id } = await own.post('/endpoints', { url: 'https://127.0.0.1:1/' })
    await own.patch(`/endpoints/${id}`, { paused: true })
    await own.post(`/endpoints/${id}/test`)
    expect((await totals()).pending).toBeLessThanOrEqual(pending)
    const listed = await second.platform.get('/platform/partners')
    expect(listed.data).toHaveLength(partners)
    const statements = await second.platform.get(`/platform/statements/${new Date().toISOString().slice(0, 7)}`)
    expect(JSON.stringify([listed, statements])).not.toContain('@platform')

    const report = { external_id: null, mode: 'full', people: [] }
    const news = { partner_id: partner.id, balance_seconds: 0, balance_minutes: 0 }
    const refused: Parameters<ApiClient['call']>[] = [
      ['DELETE', '/platform/partners/@platform'],
      ['PUT', '/platform/partners/@platform', { name: 'School' }],
      ['PUT', '/platform/partners/@platform/balance', { seconds: 1 }],
      ['PUT', '/platform/partners/@platform/lessons/1/presence', report],
      ['POST', '/platform/events', joined('@platform')],
      ['POST', '/platform/events', { partner_id: partner.id, type: 'partner.balance_exhausted', data: news }],
    ]
    for (const call of refused) expect(await statusOf(...call), call[1]).toBe(422)
    // The console shows no team of the platform's, so nobody would see such an account.
    expect((await own.call('POST', '/invitations', { email: 'dev@studio.test' })).status).toBe(403)
    expect((await own.get('/teammates')).data).toEqual([])
    const reports = [{ ...report, partner_id: '@platform', lesson_id: '1' }]
    expect((await second.platform.post('/platform/presence', { reports })).results).toMatchObject([
      { error: { status: 422 } },
    ])

    const filter = async (api: ApiClient, type: string) =>
      (await api.call('PUT', '/webhook', { url: 'https://127.0.0.1:1/', event_types: [type] })).status
    expect([await filter(own, 'lesson.ended'), await filter(partner.api, 'partner.balance_low')]).toEqual([422, 422])
    expect(await filter(own, 'partner.balance_low')).toBe(200)
    expect((await typesIn(own, '/event-types')).filter((type: string) => !type.startsWith('partner.'))).toEqual([
      'webhook.test',
    ])
  })
})
