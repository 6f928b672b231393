import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { exampleOf } from '@/lib/contract/catalog'
import { eventTypes } from '@/lib/contract/event-types'
import { apiClient, joined, type TestPartner } from '../support/api'
import { idsOf } from '../support/connect'
import { PLATFORM_KEY, startService, type Service } from '../support/service'

let service: Service
let partner: TestPartner
beforeAll(async () => {
  service = await startService()
})
beforeEach(async () => {
  partner = await service.addPartner()
})
afterAll(() => service.remove())

const publish = (event: unknown, headers?: Record<string, string>) =>
  service.platform.call('POST', '/platform/events', event, headers)
const publishBatch = (events: unknown[]) => service.platform.call('POST', '/platform/events/batch', { events })
const feed = async () => (await partner.api.get('/events?limit=1000')).data

test.each(eventTypes)('%s is accepted, with its fields put in order', async (type) => {
  const { data } = exampleOf(type)
  const reversed = Object.fromEntries(Object.entries(data).reverse())
  const { status, body } = await publish({ partner_id: partner.id, type, data: reversed })
  expect(status).toBe(202)
  expect(JSON.stringify(body.data)).toBe(JSON.stringify(data))
  expect(await feed()).toEqual([body])
  expect(await partner.api.get(`/events/${body.id}`)).toEqual(body)
})

describe('input as people send it', () => {
  test.each(['2027-01-01T12:00:00+03:00', '2027-01-01T09:00:00.123456Z', '2027-01-01 09:00:00z'])(
    'the time %s',
    async (time) => {
      const data = { ...exampleOf('lesson.started').data, started_at: time }
      const { body } = await publish({ partner_id: partner.id, type: 'lesson.started', data, created_at: time })
      expect([body.created_at, body.data.started_at]).toEqual(Array(2).fill('2027-01-01T09:00:00+00:00'))
    },
  )

  test('a BOM, a charset, a lower-case scheme, a trailing slash and stray spaces', async () => {
    const event = { ...joined(` ${partner.id} `), type: ' Participant.Joined ', created_at: null }
    const { status, body } = await service.platform.call(
      'POST',
      '/platform/events/',
      `\uFEFF${JSON.stringify(event)}\r\n`,
      {
        'content-type': 'application/json; charset=UTF-8',
        authorization: `bearer  ${PLATFORM_KEY}`,
      },
    )
    expect([status, body.type]).toEqual([202, 'participant.joined'])
  })

  test('NUL and half an emoji become U+FFFD, wherever they are', async () => {
    const broken = 'a\0b\ud83d'
    const event = { ...joined(partner.id, { lesson_id: broken, name: broken }), idempotency_key: broken }
    expect((await publish(event)).body.data).toMatchObject({ lesson_id: 'a\uFFFDb\uFFFD', name: 'a\uFFFDb\uFFFD' })
    expect((await service.platform.put(`/platform/partners/${partner.id}`, { name: broken })).name).toBe(
      'a\uFFFDb\uFFFD',
    )
    for (const path of ['/deliveries?q=%00', '/deliveries?endpoint_id=%ED%A0', '/endpoints/%00', '/endpoints/%zz']) {
      expect([200, 404]).toContain((await partner.api.call('GET', path)).status)
    }
  })

  test('1,024 characters fit any string, however many bytes they take', async () => {
    const long = Array.from({ length: 1024 }, (_, index) =>
      String.fromCodePoint(0x20000 + ((index * 7919) % 40000)),
    ).join('')
    const event = { ...joined(partner.id, { lesson_id: long, external_id: long }), idempotency_key: long }
    const first = await publish(event)
    expect(first.body.data.lesson_id).toBe(long)
    expect((await publish(event)).body).toEqual(first.body)
  })
})

describe('bad input is refused by name, and stores nothing', () => {
  test.each([
    ['type', { type: 'lesson.paused' }, 'lesson.started'],
    ['data.name', { data: { lesson_id: 'l', external_id: null, role: 'r' } }, 'is required'],
    ['data.age', { data: { ...joined('').data, age: 9 } }, 'not a known field'],
    ['data.role', { data: { ...joined('').data, role: 'x'.repeat(1025) } }, '1024'],
    ['data.lesson_id', { data: { ...joined('').data, lesson_id: 7 } }, 'expected string'],
    ['created_at', { created_at: '2027-01-01T09:00:00' }, 'no UTC offset'],
    ['created_at', { created_at: '2027-02-30T09:00:00Z' }, 'not a real date'],
    ['partner_id', { partner_id: 'no spaces' }, '1 to 64'],
    ['idempotencyKey', { idempotencyKey: 'k' }, 'not a known field'],
  ])('%s', async (field, change, cause) => {
    const { status, body } = await publish({ ...joined(partner.id), ...change })
    expect([status, body.code, body.errors[0].field]).toEqual([422, 'invalid_request', field])
    expect(body.detail).toContain(`${field}: `)
    expect(body.detail).toContain(cause)
    expect(await feed()).toEqual([])
  })

  test.each([
    ['broken JSON', '{"partner_id":', 400, 'invalid_json'],
    ['windows-1251', Buffer.from([0x22, 0xcc, 0xe0, 0x22]), 400, 'invalid_json'],
    ['a list', '[1]', 422, 'invalid_request'],
    ['over 4 MiB', `"${'x'.repeat(4 * 2 ** 20)}"`, 413, 'too_large'],
  ])('%s', async (_name, text, status, code) => {
    expect(await publish(text)).toMatchObject({ status, body: { code } })
  })

  test('an unknown partner, route or method', async () => {
    expect(await publish(joined('nobody'))).toMatchObject({ status: 404, body: { errors: [{ field: 'partner_id' }] } })
    expect((await apiClient(service.url).call('GET', '/nothing')).body.code).toBe('not_found')
    const { status, headers } = await service.platform.call('GET', '/platform/events')
    expect([status, headers.get('allow')]).toEqual([405, 'POST'])
  })
})

describe('idempotency', () => {
  test('ten racing publishes with one key make one event', async () => {
    const event = joined(partner.id)
    const answers = await Promise.all(Array.from({ length: 10 }, () => publish(event)))
    expect(new Set(answers.map(({ status, text }) => `${status} ${text}`)).size).toBe(1)
    expect(await feed()).toEqual([answers[0]!.body])
  })

  test('the same key with other content is 409, but another partner may use it', async () => {
    const event = { ...joined(partner.id), created_at: '2027-01-01T09:00:00Z' }
    const first = (await publish(event)).body
    for (const same of [{ created_at: '2027-01-01T12:00:00+03:00' }, { created_at: undefined }]) {
      expect((await publish({ ...event, ...same })).body).toEqual(first)
    }
    for (const other of [{ data: { ...event.data, name: 'Петя' } }, { created_at: '2027-01-01T09:00:01Z' }]) {
      expect(await publish({ ...event, ...other })).toMatchObject({
        status: 409,
        body: { code: 'idempotency_conflict' },
      })
    }
    expect((await publish({ ...event, partner_id: (await service.addPartner()).id })).body.id).toBeGreaterThan(first.id)
    expect(await feed()).toEqual([first])
  })

  test('without a key a retry is a new event', async () => {
    const event = { ...joined(partner.id), idempotency_key: undefined }
    expect((await publish(event)).body.id).toBeLessThan((await publish(event)).body.id)
  })
})

describe('a batch', () => {
  test('keeps its order, and judges each key by itself', async () => {
    const [old, a, b] = ['old', 'a', 'b'].map((name) => joined(partner.id, { name }))
    const first = (await publish(old)).body
    const { events } = (await publishBatch([a, old, b, a])).body
    expect(events.map(({ data }: typeof first) => data.name)).toEqual(['a', 'old', 'b', 'a'])
    expect(idsOf(await feed())).toEqual([first.id, events[0].id, events[2].id])
    expect([events[1], events[3]]).toEqual([first, events[0]])
  })

  test('is all or none, and lists each bad index', async () => {
    const good = joined(partner.id)
    const indexes = async (events: unknown[]) => {
      const { status, body } = await publishBatch(events)
      return [status, ...body.errors.map(({ index }: { index: number }) => index)]
    }
    expect(await indexes([good, { ...good, type: 'x' }, good, 7])).toEqual([422, 1, 3])
    expect(await indexes([good, joined('nobody')])).toEqual([404, 1])
    expect(await indexes([good, good, { ...good, data: { ...good.data, name: 'x' } }])).toEqual([409, 2])
    expect(await feed()).toEqual([])
  })

  test('holds 1,000 events and no more', async () => {
    const events = Array.from({ length: 1001 }, () => joined(partner.id))
    expect(await publishBatch(events)).toMatchObject({ status: 422, body: { errors: [{ field: 'events' }] } })
    expect((await publishBatch(events.slice(1))).body.events).toEqual(await feed())
  })
})

test('the feed pages by id and filters by type', async () => {
  const events = await partner.publishMany(5)
  const test = await partner.api.post('/webhook/test', { message: 'no endpoint yet' })
  const first = await partner.api.get('/events?limit=3&after=&type=')
  expect(first).toEqual({ data: events.slice(0, 3), next_after: events[2].id })
  expect((await partner.api.get(`/events?after=${first.next_after}`)).data).toEqual([...events.slice(3), test])
  expect(await partner.api.get(`/events?after=${test.id}`)).toEqual({ data: [], next_after: test.id })
  expect((await partner.api.get('/events?type=webhook.test')).data).toEqual([test])
  for (const query of ['limit=1001', 'limit=0', 'after=abc', 'after=1&after=2', 'tpye=x']) {
    expect((await partner.api.call('GET', `/events?${query}`)).body.errors[0].field).toBe(query.split('=')[0])
  }
})
