import { createHmac } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { answering, connectPartner, idsOf, settled } from '../support/connect'
import { query } from '../support/postgres'
import { verifiesWithStripe, type Handler } from '../support/receiver'
import { startService, type Service } from '../support/service'

let service: Service
beforeAll(async () => {
  service = await startService({ env: { RETRY_SCHEDULE: '1h', ALLOWED_PRIVATE_CIDRS: '127.0.0.1/32,::1/128' } })
})
afterAll(() => service.remove())

const connect = (handler?: Handler) => connectPartner(service, handler)

describe('the default endpoint', () => {
  test('PUT keeps its secret and an omitted filter', async () => {
    const { api, receiver, endpoint } = await connect()
    expect(endpoint).toMatchObject({ event_types: null, paused: false, sandbox: false, max_in_flight: 10 })
    expect(endpoint.secret).toMatch(/^whsec_[A-Za-z0-9]{33,}$/)
    await api.put('/webhook', { url: receiver.url, event_types: ['lesson.ended'] })
    const { secret, ...changed } = await api.put('/webhook', { url: `${receiver.url}2` })
    expect(secret).toBe(endpoint.secret)
    expect(changed).toMatchObject({ id: endpoint.id, url: `${receiver.url}2`, event_types: ['lesson.ended'] })
    expect(await api.get('/webhook')).toEqual(changed)
  })

  test('is the oldest live one, however it was made', async () => {
    const { api, receiver } = await connect()
    await api.post('/endpoints', { url: `${receiver.url}/sandbox`, sandbox: true })
    const second = await api.post('/endpoints', { url: receiver.url })
    await api.delete('/webhook')
    expect((await api.get('/webhook')).id).toBe(second.id)
    await api.delete('/webhook')
    expect((await api.call('GET', '/webhook')).status).toBe(404)
  })
})

describe('a URL', () => {
  test('is tidied as pasted, and its path and query are sent as given', async () => {
    const { api, receiver, settled } = await connect()
    const target = '/i.php?r=a/b&a=1&a=2&t=a%2Bb+c'
    const { url } = await api.put('/webhook', { url: ` HTTPS://LocalHost:${receiver.port}${target}#top \n` })
    expect(url).toBe(`https://localhost:${receiver.port}${target}`)
    await settled((await api.post('/webhook/test')).id, 'delivered')
    expect(receiver.requests[0]!.path).toBe(target)
  })

  test.each([
    ['url_invalid', 'https://', 'localhost/hook'],
    ['url_not_https', 'whiteboard listen', 'http://localhost:8000/hook'],
    ['url_invalid', '2048', `https://localhost/${'x'.repeat(2048)}`],
    ['url_not_public', '127.0.0.2', 'https://127.0.0.2/'],
    ['url_not_public', '127.0.0.2', 'https://0x7f.2/'],
  ])('is refused as %s, with a word about %s', async (code, advice, url) => {
    const { api } = await service.addPartner()
    const { status, body } = await api.call('PUT', '/webhook', { url })
    expect([status, body.code, body.errors[0].field]).toEqual([422, code, 'url'])
    expect(body.detail).toContain(advice)
    expect(await api.get('/endpoints')).toEqual({ data: [] })
  })
})

test.each([
  [{ headers: { 'X-Name': 'Маша' } }, 'headers.X-Name'],
  [{ headers: { 'X-Name': 'a\r\nb: c' } }, 'headers.X-Name'],
  [{ headers: { host: 'other' } }, 'headers.host'],
  [{ headers: { 'X-Whiteboard-Signature': 'x' } }, 'headers.X-Whiteboard-Signature'],
  [{ event_types: [] }, 'use null for all events, or pause'],
  [{ max_in_flight: 101 }, 'max_in_flight'],
  [{ sandbox: true }, 'sandbox'],
])('the change %j is refused', async (change, named) => {
  const { api, path } = await connect()
  const before = await api.get(path)
  const { status, body } = await api.call('PATCH', path, { description: 'changed', ...change })
  expect(status).toBe(422)
  expect(body.detail).toContain(named)
  expect(await api.get(path)).toEqual(before)
})

test('racing creations stop at 20 endpoints', async () => {
  const { api, receiver } = await connect()
  const answers = await Promise.all(
    Array.from({ length: 22 }, () => api.call('POST', '/endpoints', { url: receiver.url })),
  )
  expect(answers.filter(({ body }) => body.code === 'too_many_endpoints')).toHaveLength(3)
  expect((await api.get('/endpoints')).data).toHaveLength(20)
})

describe('credentials', () => {
  const basic = Buffer.from('b@t:p:w-hidden').toString('base64')
  const echo: Handler = ({ headers }, response) => response.end(JSON.stringify(headers))

  async function connectWithCredentials() {
    const connected = await connect(echo)
    const url = connected.receiver.url.replace('://', '://b%40t:p%3Aw-hidden@')
    return {
      ...connected,
      shown: await connected.api.patch(connected.path, { url, headers: { 'X-Token': 't0ken-hidden' } }),
    }
  }

  test('a renamed header is refused as that, and not as a change of host', async () => {
    const { api, path } = await connectWithCredentials()
    const { body } = await api.call('PATCH', path, { headers: { 'X-Key': '****' } })
    expect(body).toMatchObject({ code: 'credentials_required', errors: [{ reason: 'nothing_stored' }] })
  })

  test('are sent, and are in no answer, log or table', async () => {
    const { api, receiver, endpoint, partner, settled } = await connectWithCredentials()
    const delivery = await settled((await api.post('/webhook/test')).id, 'delivered')
    expect(receiver.requests[0]!.headers).toMatchObject({ authorization: `Basic ${basic}`, 'x-token': 't0ken-hidden' })
    expect(delivery.attempts[0].response_body).toContain('"x-token":"****"')

    const tables = await query(service.env.DATABASE_URL!, "SELECT schema_to_xml('public', true, false, '')")
    expect(JSON.stringify(tables)).toContain(endpoint.id)
    const everything = JSON.stringify([delivery, await api.get('/endpoints'), await api.get('/audit-log'), tables])
    for (const secret of ['hidden', basic, endpoint.secret, partner.key]) {
      expect(everything + service.output()).not.toContain(secret)
    }
  })

  test('never take the mask as a part of a new value', async () => {
    const { api, path, shown } = await connectWithCredentials()
    for (const changes of [{ headers: { 'X-Token': '****new' } }, { url: shown.url.replace('@', 'new@') }]) {
      expect((await api.call('PATCH', path, changes)).body.detail).toContain('has the mask **** in it')
    }
  })

  test('stay when their masks are sent back', async () => {
    const { api, receiver, path, shown, settled } = await connectWithCredentials()
    await api.patch(path, { url: `${shown.url}/moved`, headers: { ...shown.headers, 'X-More': '1' } })
    await settled((await api.post('/webhook/test')).id, 'delivered')
    expect(receiver.requests[0]).toMatchObject({
      path: '/hook/moved',
      headers: { authorization: `Basic ${basic}`, 'x-token': 't0ken-hidden', 'x-more': '1' },
    })
  })

  test('never follow the URL to another host or port', async () => {
    const { api, path, shown } = await connectWithCredentials()
    for (const change of [
      { url: shown.url.replace('localhost', '127.0.0.1'), headers: {} },
      { url: 'https://localhost:1/', headers: shown.headers },
      { url: 'https://localhost:1/' },
    ]) {
      expect((await api.call('PATCH', path, change)).body.code).toBe('credentials_required')
    }
    expect(await api.patch(path, { url: 'https://localhost:1/', headers: [] })).toMatchObject({ headers: {} })
  })
})

test('filters and sandboxes decide who gets what', async () => {
  const { api, partner, receiver, endpoint } = await connect()
  const filtered = await api.post('/endpoints', { url: receiver.url, event_types: ['balance.low'] })
  const sandbox = await api.post('/endpoints', { url: `${receiver.url}/sandbox`, sandbox: true })
  const takers = async ({ id }: { id: number }) =>
    (await api.get(`/deliveries?event_id=${id}`)).data.map(({ endpoint_id }: { endpoint_id: string }) => endpoint_id)

  const real = await partner.publish()
  const tested = await api.post(`/endpoints/${filtered.id}/test`, { message: 'Привет' })
  const sample = await api.post(`/endpoints/${sandbox.id}/test`, { type: 'balance.exhausted' })
  expect(await Promise.all([real, tested, sample].map(takers))).toEqual([[endpoint.id], [filtered.id], [sandbox.id]])
  expect(tested.data).toEqual({ message: 'Привет' })
  await settled(api, { event_id: sample.id }, 'delivered')

  const refused = await api.call('POST', `/endpoints/${endpoint.id}/test`, { type: 'balance.exhausted' })
  expect([refused.status, refused.body.code]).toEqual([422, 'sample_needs_sandbox'])
  expect(idsOf((await api.get('/events')).data)).toEqual([real.id, tested.id])
  expect((await api.call('GET', `/events/${sample.id}`)).status).toBe(404)
})

test('a sandbox and a live endpoint never share a URL, whichever comes second', async () => {
  const { api, receiver, path } = await connect()
  const sandbox = await api.post('/endpoints', { url: `${receiver.url}/sandbox`, sandbox: true })
  for (const [method, where, body] of [
    ['POST', '/endpoints', { url: ` ${receiver.url.replace('https', 'HTTPS')}`, sandbox: true }],
    ['POST', '/endpoints', { url: sandbox.url }],
    ['PATCH', `/endpoints/${sandbox.id}`, { url: receiver.url }],
    ['PATCH', path, { url: sandbox.url }],
    ['PUT', '/webhook', { url: sandbox.url }],
  ] as const) {
    expect((await api.call(method, where, body)).body.code, `${method} ${where}`).toBe('url_shared_with_sandbox')
  }
  expect((await api.get('/endpoints')).data).toMatchObject([{ url: receiver.url }, { url: sandbox.url }])
})

describe('rotation', () => {
  /** As PHP's parse_str does, it sees only the last v1. */
  const lastValueOnly =
    (secret: () => string): Handler =>
    ({ headers, body }, response) => {
      const { t, v1 } = Object.fromEntries(
        new URLSearchParams(String(headers['x-whiteboard-signature']).replaceAll(',', '&')),
      )
      response.writeHead(v1 === createHmac('sha256', secret()).update(`${t}.${body}`).digest('hex') ? 204 : 400).end()
    }

  test('costs a receiver no attempt, whichever secret it holds', async () => {
    const { api, path, partner, receiver, endpoint, settled } = await connect()
    let held = endpoint.secret
    receiver.respond(lastValueOnly(() => held))
    const { secret } = await api.post(`${path}/rotate-secret`)
    expect(await api.get(`${path}/secret`)).toEqual({ secret })

    const deliver = async () => settled((await partner.publish()).id, 'delivered')
    expect(await deliver()).toMatchObject({ attempt_count: 1, attempts: [{ repeated_for: ['other_secret'] }] })
    expect(receiver.requests).toHaveLength(2)
    held = secret
    expect(await deliver()).toMatchObject({ attempt_count: 1, attempts: [{ repeated_for: [] }] })
    expect(receiver.requests).toHaveLength(3)
    expect([endpoint.secret, secret].map((one) => verifiesWithStripe(receiver.requests[2]!, one))).toEqual([true, true])
  })

  test.each([429, 500])('does not repeat the request after a %i', async (status) => {
    const { api, path, partner, receiver } = await connect(answering(status))
    await api.post(`${path}/rotate-secret`)
    await partner.publish()
    await expect.poll(() => api.get('/deliveries')).toMatchObject({ data: [{ attempt_count: 1 }] })
    expect(receiver.requests).toHaveLength(1)
  })

  test('waits out an overlap, unless it is for at once', async () => {
    const { api, path, partner, receiver, settled } = await connect()
    const second = await api.post(`${path}/rotate-secret`)
    expect((await api.call('POST', `${path}/rotate-secret`)).status).toBe(409)
    const third = await api.post(`${path}/rotate-secret`, { overlap_seconds: 0 })
    await settled((await partner.publish()).id, 'delivered')
    expect([second, third].map(({ secret }) => verifiesWithStripe(receiver.requests[0]!, secret))).toEqual([
      false,
      true,
    ])

    await api.post(`${path}/rotate-secret`, { overlap_seconds: 1 })
    await expect.poll(() => api.get(path)).toMatchObject({ previous_secret_expires_at: null })
    await settled((await partner.publish()).id, 'delivered')
    expect(verifiesWithStripe(receiver.requests[1]!, third.secret)).toBe(false)
  })
})

describe('with work waiting', () => {
  test('a paused endpoint keeps it, and sends it to its present URL on resuming', async () => {
    const { api, path, partner, receiver, received } = await connect()
    await api.patch(path, { paused: true })
    const events = await partner.publishMany(30)
    const other = await connect()
    await other.settled((await other.partner.publish()).id, 'delivered')
    expect((await api.get(path)).health).toMatchObject({ status: 'paused', pending: 30 })
    expect(received()).toEqual([])

    await api.patch(path, { paused: false, url: `${receiver.url}/new` })
    await expect.poll(received).toEqual(idsOf(events))
    expect(new Set(receiver.requests.map((request) => request.path))).toEqual(new Set(['/hook/new']))
  })

  test('deleting an endpoint cancels it, however much there is', async () => {
    const { api, path, partner } = await connect()
    await api.patch(path, { paused: true })
    for (const count of [1000, 1000, 100]) await partner.publishMany(count)
    await api.delete(path)
    expect((await api.get('/deliveries?status=pending')).data).toEqual([])
    const [delivery] = (await api.get('/deliveries')).data
    expect(delivery).toMatchObject({ status: 'cancelled', next_attempt_at: null })
    expect((await api.call('POST', `/deliveries/${delivery.id}/resend`)).body.code).toBe('endpoint_deleted')
    expect((await api.call('GET', `${path}/secret`)).status).toBe(404)
  })
})

test('the audit log says who did what', async () => {
  const { api, path, partner, receiver } = await connect()
  await api.patch(path, { description: 'billing', max_in_flight: 10, paused: true })
  await api.get(`${path}/secret`)
  await api.post(`${path}/rotate-secret`)
  const first = await api.get('/audit-log?limit=4')
  const rest = await api.get(`/audit-log?cursor=${first.next_cursor}`)
  const actor = { kind: 'api_key', name: `wbk_…${partner.key.slice(-4)}` }
  expect([...first.data, ...rest.data]).toMatchObject([
    { action: 'secret.rotated', actor, target: receiver.url },
    { action: 'secret.viewed', actor },
    { action: 'endpoint.paused', actor },
    { action: 'endpoint.updated', actor, fields: ['description'] },
    { action: 'endpoint.created', actor },
    { action: 'api_key.created', actor: { kind: 'platform' } },
  ])
})
