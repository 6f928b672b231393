import { afterAll, beforeAll, expect, test } from 'vitest'
import { apiClient, joined, type ApiClient } from '../support/api'
import { openApi } from '../support/openapi'
import { query } from '../support/postgres'
import { PLATFORM_KEY, startService, type Service } from '../support/service'
import { memberCookie, operatorCookie, partnerCookie } from '../support/sign-in'

const ID = 'school-7'
const OLD = 'of-the-old-school'
const MONTH = new Date().toISOString().slice(0, 7)
const people = (name: string) => ['a', 'b'].map((id) => ({ id, role: 'student', name }))

let service: Service
let operator: ApiClient
const sql = (text: string) => query(service.env.DATABASE_URL!, text)

beforeAll(async () => {
  // Nothing listens there, so mail only queues.
  const env = { SMTP_URL: 'smtp://127.0.0.1:1', MAIL_FROM: 'webhooks@studio.test' }
  service = await startService({ database: 'postgres', env })
  operator = apiClient(service.url, await operatorCookie(service))
})
afterAll(() => service.remove())

/** The old school has one of everything, and its rows are kept from the job, so the new one lives beside them. */
async function eraseOldSchool() {
  const { api, publish } = await service.addPartner(ID)
  const path = `/platform/partners/${ID}`
  await api.post('/endpoints', { url: `https://127.0.0.1:1/${OLD}` })
  await service.platform.put(`${path}/balance`, { seconds: 777, reason: OLD })
  await service.platform.post(`${path}/balance/top-ups`, { seconds: 1, idempotency_key: 'top-up' })
  await service.platform.put(`${path}/lessons/l/presence`, { external_id: OLD, mode: 'full', people: people(OLD) })
  await service.platform.post('/platform/events', { ...joined(ID, { name: OLD }), idempotency_key: 'event' })
  await publish({ name: OLD })
  const cookies = [await memberCookie(service, ID, 'teacher@school.test'), await partnerCookie(service, ID)]
  const { url } = await service.platform.post(`${path}/portal-links`)
  await sql(`
    CREATE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''kept by the test''; END';
    CREATE TRIGGER keep BEFORE DELETE ON deliveries FOR EACH ROW WHEN (OLD.partner_id = '${ID}') EXECUTE FUNCTION keep()`)
  await service.platform.delete(path)
  return {
    clients: [api, ...cookies.map((cookie) => apiClient(service.url, cookie))],
    token: new URL(url).hash.slice(1),
  }
}

/** Each route under the partner's path, in an order that works. A new one fails the test until it is listed. */
const calls: [string, object?][] = [
  ['PUT ', { name: 'Новая школа' }],
  ['PATCH ', { name: 'Новая школа' }],
  ['POST /api-keys'],
  ['POST /portal-links'],
  ['PUT /balance', { seconds: 60 }],
  ['POST /balance/top-ups', { seconds: 2, idempotency_key: 'top-up' }],
  ['POST /balance/adjustments', { seconds: 3, reason: 'goodwill', idempotency_key: 'adjustment' }],
  ['PUT /lessons/{lesson_id}/presence', { external_id: null, mode: 'full', people: people('Аня') }],
  ['POST /invitations', { email: 'invited@school.test' }],
  ['POST /teammates/{teammate_id}/reset-links'],
  ['POST /teammates/{teammate_id}/reset-mails'],
  ['PATCH /teammates/{teammate_id}', { role: 'viewer' }],
  ['DELETE /teammates/{teammate_id}'],
]

test("an erased partner's id works at once in every route, inherits nothing, and shows no inner key", async () => {
  const old = await eraseOldSchool()
  const { api } = await service.addPartner(ID)
  for (const client of old.clients) expect((await client.call('GET', '/events')).status).toBe(401)
  expect((await apiClient(service.url).call('POST', '/links/inspect', { token: old.token })).status).toBe(422)
  expect((await api.get('/balance')).balance_seconds).toBeNull()
  for (const list of ['/events', '/endpoints', '/deliveries', '/lesson-sessions', '/ledger']) {
    expect((await api.get(list)).data, list).toEqual([])
  }

  await api.put('/webhook', { url: 'https://127.0.0.1:1/new' })

  const shown: string[] = []
  async function succeed(client: ApiClient, method: string, path: string, body?: object) {
    const { status, text } = await client.call(method, path, body)
    expect(status, `${method} ${path}: ${text}`).toBeLessThan(300)
    shown.push(`${path} ${text}`)
    return text
  }

  const receiver = apiClient(service.url, {
    authorization: `Bearer ${PLATFORM_KEY}`,
    'x-whiteboard-partner': '@platform',
  })
  await receiver.post('/endpoints', { url: 'https://127.0.0.1:1/platform' })
  const member = await memberCookie(service, ID, 'teacher@school.test')
  const page = await (await fetch(`${service.url}/settings`, { headers: member })).text()
  expect(page).toContain(ID)
  shown.push(page)
  await succeed(apiClient(service.url, { ...member, 'x-whiteboard-partner': ID }), 'GET', '/endpoints')
  shown.push(
    (await operator.call('POST', `/platform/partners/${ID}/invitations`, { email: 'teacher@school.test' })).text,
  )

  const [teammate] = (await operator.get(`/platform/partners/${ID}/teammates`)).data
  const fill = (path: string) =>
    path.replace('{id}', ID).replace('{lesson_id}', 'l').replace('{teammate_id}', teammate.id).replace('{month}', MONTH)
  const own = '/platform/partners/{id}'
  for (const [call, body] of calls) {
    const [method, path] = call.split(' ')
    await succeed(operator, method!, fill(own + path), body)
  }
  await succeed(operator, 'POST', '/platform/events', { ...joined(ID), idempotency_key: 'event' })
  await succeed(operator, 'POST', '/platform/events/batch', { events: [joined(ID)] })
  const report = { partner_id: ID, lesson_id: 'm', external_id: null, mode: 'full', people: [] }
  expect((await operator.post('/platform/presence', { reports: [report] })).results).toMatchObject([{ applied: true }])
  const imported = await operator.post('/platform/import', { partners: [{ id: ID, name: 'Новая школа' }] })
  expect(imported.results).toMatchObject([{ id: ID, outcome: 'unchanged' }])
  await succeed(operator, 'PUT', '/account/partner', { partner_id: ID })
  await expect.poll(() => succeed(receiver, 'GET', '/events')).toContain(`"partner_id":"${ID}"`)

  const { document } = await openApi(service.url)
  const routes = Object.entries<object>(document.paths).flatMap(([path, verbs]) =>
    Object.keys(verbs).map((verb) => ({ method: verb.toUpperCase(), path })),
  )
  const writes = routes.filter(({ method, path }) => path.startsWith(own) && method !== 'GET')
  expect(writes.map(({ method, path }) => `${method} ${path.slice(own.length)}`).sort()).toEqual(
    [...calls.map(([call]) => call), 'DELETE '].sort(),
  )
  const acting = apiClient(service.url, { authorization: `Bearer ${PLATFORM_KEY}`, 'x-whiteboard-partner': ID })
  for (const { method, path } of routes) {
    if (method !== 'GET' || path.startsWith('/account') || (path.includes('{id}') && !path.startsWith(own))) continue
    const csv = path.endsWith('/export') ? '?format=csv' : ''
    await succeed(path.startsWith('/platform') ? operator : acting, 'GET', fill(path) + csv)
  }
  for (const list of ['/partners', `/audit-log?partner_id=${ID}`, `/statements/${MONTH}`]) {
    expect(await succeed(operator, 'GET', `/platform${list}`), list).toContain(`"${ID}"`)
  }
  expect((await operator.get(`/platform/statements/${MONTH}`)).data).toHaveLength(1)
  expect(shown.filter((text) => text.includes(`${ID}~`) || text.includes(OLD))).toEqual([])

  await sql('DROP FUNCTION keep CASCADE')
  const stored = async () => JSON.stringify(await sql("SELECT schema_to_xml('public', true, false, '')"))
  await expect.poll(stored).not.toContain(OLD)
  expect((await api.get('/events')).data.length).toBeGreaterThan(0)
})

test('a key is not used again after its rows are gone, so a call that was under way reaches nobody', async () => {
  const keys = new Set()
  for (let round = 0; round < 3; round++) {
    const partners = [{ id: 'again', name: 'Школа', api_keys: [{ key: 'the-same-key-each-time' }] }]
    const { results } = await service.platform.post('/platform/import', { partners })
    expect(results).toMatchObject([{ id: 'again', outcome: 'created' }])
    keys.add((await sql(`SELECT id FROM partners WHERE public_id = 'again'`))[0].id)
    await service.platform.delete('/platform/partners/again')
    await expect.poll(() => sql(`SELECT FROM partners WHERE id LIKE 'again%'`)).toEqual([])
  }
  expect(keys.size).toBe(3)
})
