import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseCookie } from 'cookie'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { apiClient, type ApiClient } from '../support/api'
import { openApi } from '../support/openapi'
import { PLATFORM_KEY, root, startService, type Service } from '../support/service'
import { invitedOperatorCookie, memberCookie, operatorCookie, OPERATOR_EMAIL, partnerCookie } from '../support/sign-in'
import { whoMay, whoOpens } from './who-may'

interface Route {
  method: string
  path: string
  name: string
  scheme?: 'partnerKey' | 'platformKey' | 'portalCookie'
}

const MARK = 'only-the-owner-sees-this'
/** For the routes that refuse an empty body or query. */
const inputs: Record<string, { query?: string; body?: object }> = {
  'GET /endpoints/{id}/recover': { query: '?since=2000-01-01T00:00:00Z' },
  'PUT /endpoints/{id}/overlap': { body: { overlap_seconds: 0 } },
  'PATCH /teammates/{id}': { body: { role: 'viewer' } },
  'POST /endpoints/{id}/recover': { body: { since: '2000-01-01T00:00:00Z' } },
}

let service: Service
let routes: Route[]
let owner: Awaited<ReturnType<typeof furnish>>

/** A partner with one of everything. A route for a new kind of thing fails the tests until it has an id here. */
async function furnish() {
  const { id, api, publish } = await service.addPartner()
  const endpoint = await api.put('/webhook', { url: `https://127.0.0.1:1/${MARK}` })
  const event = await publish({ lesson_id: MARK })
  const people = ['a', 'b'].map((person) => ({ id: person, role: 'student', name: MARK }))
  await service.platform.put(`/platform/partners/${id}/lessons/${MARK}/presence`, {
    external_id: null,
    mode: 'full',
    people,
  })
  await memberCookie(service, id, `${MARK}@school.test`)
  const firstId = async (path: string) => (await api.get(path)).data[0].id
  const ids: Record<string, string | number> = {
    platform: id,
    account: id,
    statements: new Date().toISOString().slice(0, 7),
    endpoints: endpoint.id,
    events: event.id,
    'api-keys': (await api.post('/api-keys', { name: MARK })).id,
    deliveries: await firstId('/deliveries'),
    'lesson-sessions': await firstId('/lesson-sessions'),
    teammates: await firstId('/teammates'),
  }
  return { id, api, ids, secret: endpoint.secret as string }
}

beforeAll(async () => {
  service = await startService()
  owner = await furnish()
  const { document } = await openApi(service.url)
  routes = Object.entries<Record<string, { security: object[] }>>(document.paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([verb, { security }]) => ({
      method: verb.toUpperCase(),
      path,
      name: `${verb.toUpperCase()} ${path}`,
      scheme: Object.keys(security[0] ?? {})[0] as Route['scheme'],
    })),
  )
})
afterAll(() => service.remove())

/** Calls a route on the owner's things. */
function call(client: ApiClient, { method, path, name }: Route) {
  const id = owner.ids[path.split('/')[1]!]
  if (path.includes('{')) expect(id, `an id for ${name}`).toBeDefined()
  const { query = '', body } = inputs[name] ?? {}
  return client.call(method, path.replace(/\{\w+\}/g, String(id)) + query, body)
}

async function expectAll(chosen: Route[], client: ApiClient, status: number) {
  expect(chosen.length).toBeGreaterThan(0)
  for (const route of chosen) expect([route.name, (await call(client, route)).status]).toEqual([route.name, status])
}

test('the document lists exactly the routes that exist', () => {
  const base = join(root, 'app/api/v1')
  const files = readdirSync(base, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('route.ts'))
  const served = files.flatMap((file) => {
    const path = `/${file.replace('/route.ts', '').replace(/\[(\w+)\]/g, '{$1}')}`
    const exported = readFileSync(join(base, file), 'utf8').matchAll(/export .*\b(GET|POST|PUT|PATCH|DELETE)\b/g)
    return [...exported].map(([, method]) => `${method} ${path}`)
  })
  expect(served.sort()).toEqual(routes.map(({ name }) => name).sort())
})

test('only these routes are public', () => {
  expect(routes.flatMap(({ scheme, name }) => (scheme ? [] : name)).sort()).toEqual([
    'GET /openapi.json',
    'GET /source-ips',
    'POST /links/inspect',
    'POST /password-resets',
  ])
})

test.each([
  ['no key', {}],
  ['a wrong key', `wbk_${'x'.repeat(40)}`],
])('every other route refuses %s', async (_name, credentials) => {
  const guarded = routes.filter(({ scheme }) => scheme)
  await expectAll(guarded, apiClient(service.url, credentials), 401)
})

test('the cookie that the document names signs in, and with a made-up or altered value opens nothing', async () => {
  const { name } = (await apiClient(service.url).get('/openapi.json')).components.securitySchemes.portalCookie
  const real = parseCookie((await partnerCookie(service, owner.id)).cookie)[name]!
  const withValue = (value: string) => apiClient(service.url, { cookie: `${name}=${value}` })
  expect((await withValue(real).call('GET', '/endpoints')).status).toBe(200)
  const guarded = routes.filter(({ scheme }) => scheme)
  for (const value of ['abc', real.slice(0, -4)]) await expectAll(guarded, withValue(value), 401)
})

test('a write that takes no body refuses a field, as every other does', async () => {
  const { paths } = (await openApi(service.url)).document
  const bare = routes.filter(({ method, path }) => method !== 'GET' && !paths[path][method.toLowerCase()].requestBody)
  expect(bare.map(({ name }) => name)).toContain('DELETE /webhook')
  const member = apiClient(service.url, await memberCookie(service, owner.id, 'bodies@school.test'))
  const operator = apiClient(service.url, await operatorCookie(service))
  for (const { method, path, name, scheme } of bare) {
    const id = path.includes('{type}') ? 'lesson.noted' : String(owner.ids[path.split('/')[1]!])
    const client = scheme === 'platformKey' ? operator : member
    const { status, body } = await client.call(method, path.replace(/\{\w+\}/g, id), { unheard_of: true })
    expect([name, status, body.detail]).toEqual([name, 422, expect.stringContaining('unheard_of')])
  }
})

test("the platform key opens no partner's route", async () => {
  const forOthers = routes.filter(({ scheme }) => scheme && scheme !== 'platformKey')
  await expectAll(forOthers, apiClient(service.url, PLATFORM_KEY), 401)
})

test.each(['key', 'portal link', 'account'])("another partner's %s reaches nothing of this one's", async (kind) => {
  const { id, key } = await service.addPartner()
  const stranger = apiClient(
    service.url,
    kind === 'key' ? key : await (kind === 'account' ? memberCookie : partnerCookie)(service, id),
  )
  const forPartners = routes.filter(({ scheme }) => scheme === 'partnerKey')
  await expectAll(
    routes.filter(({ scheme }) => scheme === 'platformKey'),
    stranger,
    401,
  )

  for (const route of forPartners) {
    const { status, text } = await call(stranger, route)
    // Some routes are closed to a key or a portal link altogether.
    // A month is nobody's: each partner gets its own statement.
    if (route.path.includes('{month}')) expect([status, text.includes(owner.id)], route.name).toEqual([200, false])
    else if (route.path.includes('{')) expect(kind === 'account' ? [404] : [403, 404], route.name).toContain(status)
    expect(text, route.name).not.toContain(MARK)
  }
  const filtered = [
    `/deliveries?endpoint_id=${owner.ids.endpoints}`,
    `/deliveries?q=${MARK}`,
    `/deliveries?event_id=${owner.ids.events}`,
  ]
  for (const path of filtered) {
    expect([(await stranger.get(path)).data.length, (await owner.api.get(path)).data.length > 0]).toEqual([0, true])
  }
  expect((await stranger.get(`/stats?endpoint_id=${owner.ids.endpoints}`)).total.failed).toBe(0)
})

test('the same reads succeed for the owner, so those refusals were about who asked', async () => {
  const reads = routes.filter(({ scheme, method }) => scheme === 'partnerKey' && method === 'GET')
  await expectAll(reads, owner.api, 200)
})

test('a write with a cookie refuses other origins, and a page that shows another partner', async () => {
  const cookie = await partnerCookie(service, owner.id)
  const writes = routes.filter(({ scheme, method }) => scheme && method !== 'GET')
  await expectAll(writes, apiClient(service.url, { ...cookie, origin: 'https://school.test' }), 403)
  const forPartners = routes.filter(({ scheme }) => scheme === 'partnerKey')
  await expectAll(forPartners, apiClient(service.url, { ...cookie, 'x-whiteboard-partner': 'another' }), 409)
  expect((await apiClient(service.url, { ...cookie, origin: service.url }).call('POST', '/webhook/test')).status).toBe(
    202,
  )
})

describe('roles', () => {
  const ways = [
    ...['developer', 'viewer', 'accountant'].flatMap((role) => ['key', 'link', 'cookie'].map((way) => [role, way])),
    ...['owner', 'support', 'admin'].map((role) => [role, 'cookie']),
    ['platform', 'key'],
  ] as [role: string, way: string][]

  async function headersOf(role: string, way: string, id: string): Promise<Record<string, string>> {
    if (role === 'platform') return { authorization: `Bearer ${PLATFORM_KEY}`, 'x-whiteboard-partner': id }
    if (way === 'link') return partnerCookie(service, id, { role })
    if (way === 'key') {
      const { key } = await service.platform.post(`/platform/partners/${id}/api-keys`, { role })
      return { authorization: `Bearer ${key}` }
    }
    if (role !== 'support' && role !== 'admin') return memberCookie(service, id, undefined, role)
    const cookie = await invitedOperatorCookie(service, role)
    await apiClient(service.url, cookie).put('/account/partner', { partner_id: id })
    return cookie
  }

  /** 422 says that the call was let in, and then refused for its query. So it changes nothing. */
  function expectedStatus({ name, scheme }: Route, role: string, way: string) {
    const roles = whoMay.get(name)!
    if (scheme === 'portalCookie') {
      return way === 'key' ? 401 : roles.includes(way === 'link' ? 'visitor' : 'account') ? 422 : 403
    }
    if (scheme === 'platformKey' && !['support', 'admin', 'platform'].includes(role)) return 401
    return !scheme || roles.includes(role) ? 422 : 403
  }

  test('the document gives each route the roles that the table does', async () => {
    const { paths } = (await openApi(service.url)).document
    const sorted = (pairs) => Object.fromEntries(pairs.map(([name, roles]) => [name, [...roles].sort()]))
    const documented = routes.map(({ name, method, path }) => [name, paths[path][method.toLowerCase()]['x-roles']])
    expect(sorted(documented)).toEqual(sorted([...whoMay]))
  })

  test.each(ways)('%s by %s is let in to just what the table says', async (role, way) => {
    const client = apiClient(service.url, await headersOf(role, way, (await service.addPartner()).id))
    // One at a time, since a partner's calls that pile up are refused.
    const seen = []
    for (const { method, path, name } of routes) {
      const { status } = await client.call(method, `${path.replace(/\{\w+\}/g, '1')}?unheard_of=1`)
      seen.push(`${name} ${status}`)
    }
    expect(seen).toEqual(routes.map((route) => `${route.name} ${expectedStatus(route, role, way)}`))
  })

  test("a viewer and support read no secret, and an accountant nobody's name", async () => {
    const admin = apiClient(service.url, await operatorCookie(service))
    await admin.put(`/platform/partners/${owner.id}/balance`, { seconds: 600 })
    await owner.api.put('/webhook', {
      url: 'https://user:a-long-password@127.0.0.1:1/',
      headers: { 'X-Key': 'a-long-header' },
    })
    async function readAll(role: string) {
      const client = apiClient(service.url, await headersOf(role, 'cookie', owner.id))
      const reads = routes.filter(
        ({ name, method, scheme }) => method === 'GET' && scheme === 'partnerKey' && whoMay.get(name)!.includes(role),
      )
      const answers = []
      for (const route of reads) answers.push(await call(client, route))
      expect(answers.map(({ status }) => status)).toEqual(reads.map(() => 200))
      return answers.map(({ text }) => text).join()
    }
    expect(await readAll('developer')).toContain(owner.secret)
    for (const role of ['viewer', 'support']) {
      const text = await readAll(role)
      for (const name of [MARK, OPERATOR_EMAIL]) expect(text).toContain(name)
      for (const secret of [owner.secret, 'a-long-password', 'a-long-header']) expect(text).not.toContain(secret)
    }
    const books = await readAll('accountant')
    expect(books).toContain('"set_to":600')
    for (const name of [MARK, '@']) expect(books).not.toContain(name)
  })

  test('every page opens for just the roles that the table says', async () => {
    const files = readdirSync(join(root, 'app'), { recursive: true, encoding: 'utf8' })
    const pages = files
      .filter((file) => /^\((portal|admin)\).*\/page\.tsx$/.test(file))
      .map((file) => `/${file.replace(/\(\w+\)\/|\/?page\.tsx/g, '')}`)
    expect(pages.sort()).toEqual(Object.keys(whoOpens).sort())
    for (const role of ['developer', 'viewer', 'accountant', 'support', 'admin']) {
      const headers = await headersOf(role, 'cookie', owner.id)
      const opened = []
      for (const page of pages) {
        const response = await fetch(service.url + page.replace('[id]', '1'), { headers, redirect: 'manual' })
        await response.body?.cancel()
        if (response.status !== 307) opened.push(`${page} ${response.status}`)
      }
      expect(opened, role).toEqual(pages.filter((page) => whoOpens[page]!.includes(role)).map((page) => `${page} 200`))
    }
  })
})
