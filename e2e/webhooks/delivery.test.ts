import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { answering, connectPartner } from '../support/connect'
import { verifiesWithStripe, type Handler } from '../support/receiver'
import { startService, type Service } from '../support/service'

describe.each(['postgres', 'embedded'] as const)('on %s', (database) => {
  let service: Service
  beforeAll(async () => {
    service = await startService({ database, env: { RETRY_SCHEDULE: '50ms,50ms' } })
  })
  afterAll(() => service.remove())

  const connect = (handler?: Handler) => connectPartner(service, handler)

  test('an event arrives with the promised bytes, headers and signature', async () => {
    const { receiver, partner, endpoint, settled } = await connect()
    const name = 'Ёжик 👩‍🏫 \u2028/<&>"\\'
    const event = await service.platform.post('/platform/events', {
      data: { name, role: 'student', external_id: null, lesson_id: 'l1' },
      created_at: '2027-01-01T12:00:00+03:00',
      type: 'participant.joined',
      partner_id: partner.id,
    })
    const delivery = await settled(event.id, 'delivered')

    const body =
      `{"id":${event.id},"type":"participant.joined","created_at":"2027-01-01T09:00:00+00:00",` +
      `"data":{"lesson_id":"l1","external_id":null,"role":"student","name":"Ёжик 👩‍🏫 \u2028/<&>\\"\\\\"}}`
    expect(receiver.requests).toHaveLength(1)
    const request = receiver.requests[0]!
    expect(request.body.toString()).toBe(body)
    expect(request.headers).toMatchObject({
      'content-type': 'application/json',
      'content-length': String(Buffer.byteLength(body)),
      accept: '*/*',
      'user-agent': 'WhiteboardStudio-Webhooks/1.0',
      'x-whiteboard-event': 'participant.joined',
      'x-whiteboard-delivery': String(event.id),
      'x-whiteboard-signature': expect.stringMatching(/^t=\d+,v1=[0-9a-f]{64}$/),
    })
    expect(verifiesWithStripe(request, endpoint.secret)).toBe(true)
    expect(verifiesWithStripe(request, `${endpoint.secret}x`)).toBe(false)
    expect(Number.isSafeInteger(event.id)).toBe(true)
    expect(event).toEqual(JSON.parse(body))
    expect(delivery).toMatchObject({ attempt_count: 1, next_attempt_at: null, request: { body } })
    expect(delivery.attempts).toMatchObject([{ number: 1, status_code: 204, error: null, ip: '127.0.0.1' }])
    // The service and the database are in two different zones, neither of them UTC.
    for (const time of [delivery.accepted_at, delivery.attempts[0].started_at]) {
      expect(Math.abs(Date.parse(time) - Date.now())).toBeLessThan(600_000)
    }
  })

  test("an endpoint's own Accept replaces ours", async () => {
    const { receiver, partner, endpoint, settled } = await connect()
    await partner.api.patch(`/endpoints/${endpoint.id}`, { headers: { accept: 'application/json' } })
    const { request } = await settled((await partner.publish()).id, 'delivered')
    expect(receiver.requests[0]!.headers.accept).toBe('application/json')
    expect(Object.entries(request.headers).filter(([name]) => /accept/i.test(name))).toEqual([['accept', '****']])
  })

  test('a failing delivery uses up its schedule, and a resend gives it a whole new one', async () => {
    const { receiver, partner, settled } = await connect(answering(500, 'no'))
    const event = await partner.publish()
    const { id, attempts } = await settled(event.id, 'undelivered')
    expect(attempts).toMatchObject([1, 2, 3].map((number) => ({ number, error: 'http_status', response_body: 'no' })))
    expect(attempts[0]).toMatchObject({
      stage: 'answer',
      timings: { handshake: expect.any(Number), answer: expect.any(Number) },
      diagnosis: { cause: 'serverError' },
    })

    await partner.api.post(`/deliveries/${id}/resend`)
    expect((await settled(event.id, 'undelivered')).attempt_count).toBe(6)
    expect((await partner.api.get('/webhook')).health).toMatchObject({ status: 'failing', last_status_code: 500 })

    receiver.respond()
    await partner.api.post(`/deliveries/${id}/resend`)
    expect((await settled(event.id, 'delivered')).attempts.at(-1)).toMatchObject({ number: 7, error: null })
    expect(new Set(receiver.requests.map(({ body }) => body.toString())).size).toBe(1)
    expect((await partner.api.get('/webhook')).health).toMatchObject({ status: 'healthy', failing_since: null })
    for (const range of ['1h', '24h', '7d', '30d']) {
      expect((await partner.api.get(`/stats?range=${range}`)).total).toMatchObject({ delivered: 1, failed: 6 })
    }
  })

  test('Retry-After lengthens a wait, up to an hour', async () => {
    const { partner } = await connect((_request, response) =>
      response.writeHead(429, { 'retry-after': '999999' }).end(),
    )
    await partner.publish()
    const first = async () => (await partner.api.get('/deliveries')).data[0]
    await expect.poll(first).toMatchObject({ attempt_count: 1, status: 'pending' })
    const { attempts, next_attempt_at } = await partner.api.get(`/deliveries/${(await first()).id}`)
    expect(Math.floor((Date.parse(next_attempt_at) - Date.parse(attempts[0].started_at)) / 60_000)).toBe(60)
  })

  test.each([
    ['NUL and a bad byte', 200, {}, [0x6f, 0x6b, 0x00, 0xff], 'ok\uFFFD\uFFFD'],
    [
      'windows-1251',
      500,
      { 'content-type': 'text/html; charset=windows-1251' },
      [206, 248, 232, 225, 234, 224],
      'Ошибка',
    ],
  ])('an answer with %s is stored and readable', async (_name, status, headers, bytes, text) => {
    const { partner, settled } = await connect((_request, response) =>
      response.writeHead(status, headers).end(Buffer.from(bytes)),
    )
    const { attempts } = await settled((await partner.publish()).id, status === 200 ? 'delivered' : 'undelivered')
    expect(attempts[0].response_body).toBe(text)
  })

  test('a redirect is not followed, and its target is kept', async () => {
    const { receiver, partner, settled } = await connect((_request, response) =>
      response.writeHead(301, { location: '/hook/' }).end(),
    )
    const { attempts } = await settled((await partner.publish()).id, 'undelivered')
    expect(attempts[0]).toMatchObject({ error: 'redirect', status_code: 301, location: '/hook/' })
    expect(new Set(receiver.requests.map(({ path }) => path))).toEqual(new Set(['/hook']))
  })

  test('a backlog arrives whole and once, never past max_in_flight', async () => {
    const { receiver, partner, endpoint } = await connect((_request, response) => setTimeout(() => response.end(), 5))
    await partner.api.patch(`/endpoints/${endpoint.id}`, { max_in_flight: 4 })
    const events = await partner.publishMany(200)
    await expect.poll(async () => (await partner.api.get('/webhook')).health.pending).toBe(0)
    expect(receiver.requests.map(({ event }) => event.id).sort((a, b) => a - b)).toEqual(
      events.map(({ id }: { id: number }) => id),
    )
    expect(receiver.peakOpen).toBeLessThanOrEqual(4)
    expect(receiver.peakOpen).toBeGreaterThan(1)
  })

  test('each attempt is one JSON log line, and no secret is logged', async () => {
    const { partner, endpoint, settled } = await connect()
    const event = await partner.publish()
    await settled(event.id, 'delivered')
    const lines = () =>
      service
        .output()
        .split('\n')
        .filter((line) => line.includes(`"event_id":${event.id},`))
    await expect.poll(lines).toHaveLength(1)
    expect(JSON.parse(lines()[0]!)).toMatchObject({ msg: 'attempt', outcome: 'delivered', endpoint_id: endpoint.id })
    for (const secret of [endpoint.secret, partner.key, service.env.PLATFORM_API_KEY, service.env.SECRET_KEY]) {
      expect(service.output()).not.toContain(secret)
    }
    expect(service.output()).not.toContain('"level":"error"')
  })
})
