import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { createOperatorLink } from '@/lib/people/accounts/operator-link'
import { apiClient, type ApiClient } from '../support/api'
import { linkIn, type Mailpit, startMailpit } from '../support/mailpit'
import { type Service, startService } from '../support/service'
import {
  cookieJar,
  invitedOperatorCookie,
  memberCookie,
  operatorCookie,
  partnerCookie,
  PASSWORD,
} from '../support/sign-in'

const OTHER_PASSWORD = 'лиса живёт под старым мостом'

let mailpit: Mailpit
let service: Service
let admin: ApiClient
beforeAll(async () => {
  mailpit = await startMailpit()
  service = await startService({ env: mailpit.env })
  admin = as(await operatorCookie(service))
})
afterAll(() => Promise.all([service.remove(), mailpit.remove()]))

const newAddress = () => `dev-${randomUUID()}@school.test`
const browser = () => cookieJar(service.url)
const as = (headers: Record<string, string>) => apiClient(service.url, headers)
const tokenOf = (url: string) => new URL(url).hash.slice(1)
const statusOf = async (api: ApiClient, path = '/endpoints') => (await api.call('GET', path)).status
const schoolsOf = async (api: ApiClient) => (await api.get('/account')).partners.map(({ id, role }) => [id, role])
const teamOf = async (api: ApiClient) => (await api.get('/teammates')).data.map(({ email, role }) => [email, role])

/** Its address is unproved: it came by the link that the platform was shown. */
async function addMember(partnerId: string, role: string, email = newAddress()) {
  const cookie = await memberCookie(service, partnerId, email, role)
  const { data } = await service.platform.get(`/platform/partners/${partnerId}/teammates`)
  return { email, cookie, api: as(cookie), id: data.find((each) => each.email === email).id as string }
}

async function addSchool(email?: string) {
  const partner = await service.addPartner()
  return { ...partner, owner: await addMember(partner.id, 'owner', email) }
}

async function join(
  school: { owner: { api: ApiClient } },
  { email, api }: { email: string; api: ApiClient },
  role: string,
) {
  const { url } = await school.owner.api.post('/invitations', { email, role })
  await api.post('/account/invitations', { token: tokenOf(url) })
}

describe('giving a role', () => {
  test('the first person is an owner, also when invited again, and the next a developer', async () => {
    const path = `/platform/partners/${(await service.addPartner()).id}/invitations`
    const [first, second] = [newAddress(), newAddress()]
    const roles = []
    for (const email of [first, second, first]) roles.push((await service.platform.post(path, { email })).role)
    expect(roles).toEqual(['owner', 'developer', 'owner'])
    expect(await (await addSchool()).owner.api.post('/invitations', { email: first })).toMatchObject({
      role: 'developer',
    })
  })

  test('a key or a link is a developer unless told otherwise, and never an owner or an operator', async () => {
    const { id, api } = await service.addPartner()
    expect(await api.post('/api-keys')).toMatchObject({ role: 'developer' })
    for (const role of ['owner', 'admin', 'platform']) {
      const answers = [
        await api.call('POST', '/api-keys', { role }),
        await admin.call('POST', `/platform/partners/${id}/api-keys`, { role }),
        await admin.call('POST', `/platform/partners/${id}/portal-links`, { role }),
      ]
      for (const { body } of answers) expect(body).toMatchObject({ status: 422, errors: [{ field: 'role' }] })
    }
    await as(await partnerCookie(service, id, { name: 'Анна Ким' })).post('/api-keys', { role: 'viewer' })
    expect((await api.get('/audit-log')).data[0]).toMatchObject({ actor: { kind: 'link', name: 'Анна Ким' } })
    await admin.delete(`/platform/partners/${id}`)
    expect((await admin.call('GET', `/platform/audit-log?partner_id=${id}`)).text).not.toContain('Анна')
  })

  test("a change binds the next request, is logged, and ends the demoted owner's invitations", async () => {
    const { id, owner } = await addSchool()
    const second = await addMember(id, 'owner')
    const { url } = await second.api.post('/invitations', { email: newAddress(), role: 'owner' })
    await owner.api.patch(`/teammates/${second.id}`, { role: 'accountant' })
    expect([await statusOf(second.api), await statusOf(second.api, '/ledger')]).toEqual([403, 200])
    await expect.poll(service.output).toMatch(/listEndpoints.*accountant.*refused for its role/)
    expect(await browser().redeem(url, { password: PASSWORD })).toBe('link_invalid')
    expect((await owner.api.get('/audit-log')).data[0]).toMatchObject({
      action: 'teammate.role_changed',
      actor: { name: owner.email },
      target: second.email,
      fields: ['owner', 'accountant'],
    })
  })

  test('a demotion revokes the keys that the person made, if asked, and in that school alone', async () => {
    const [ours, theirs] = [await addSchool(), await addSchool()]
    const { id, api } = theirs.owner
    const elsewhere = await api.post('/api-keys')
    await join(ours, theirs.owner, 'developer')
    const here = await api.post('/api-keys')
    const statuses = () => Promise.all([here, elsewhere].map(({ key }) => statusOf(apiClient(service.url, key))))
    await ours.owner.api.patch(`/teammates/${id}`, { role: 'viewer' })
    expect(await statuses()).toEqual([200, 200])
    await ours.owner.api.patch(`/teammates/${id}?revoke_keys=true`, { role: 'accountant' })
    expect(await statuses()).toEqual([401, 200])
  })

  test('a request whose body arrives after its sender was demoted grants nothing', async () => {
    const { id, owner } = await addSchool()
    const second = await addMember(id, 'owner')
    const { readable, writable } = new TransformStream()
    const writer = writable.getWriter()
    const init = { method: 'PATCH', headers: second.cookie, body: readable, duplex: 'half' }
    const answer = fetch(`${service.url}/api/v1/teammates/${second.id}`, init)
    await writer.write(Buffer.from('{"role":'))
    expect(await statusOf(second.api)).toBe(200)
    await owner.api.patch(`/teammates/${second.id}`, { role: 'viewer' })
    await writer.write(Buffer.from('"owner"}'))
    await writer.close()
    expect((await answer).status).toBe(403)
  })

  test('a team keeps an owner, even when two demote each other at once, unless an operator removes the last', async () => {
    const { id, owner } = await addSchool()
    for (const [method, path, body] of [
      ['PATCH', `/teammates/${owner.id}`, { role: 'viewer' }],
      ['DELETE', `/teammates/${owner.id}`],
      ['DELETE', `/account/partners/${id}`],
    ] as const) {
      expect((await owner.api.call(method, path, body)).body).toMatchObject({ status: 403, code: 'last_owner' })
    }
    const second = await addMember(id, 'owner')
    const answers = await Promise.all([
      owner.api.call('PATCH', `/teammates/${second.id}`, { role: 'developer' }),
      second.api.call('PATCH', `/teammates/${owner.id}`, { role: 'developer' }),
    ])
    expect(answers.map(({ status }) => status).sort()).toEqual([204, 403])
    const last = answers[0].status === 204 ? owner : second
    await admin.delete(`/platform/partners/${id}/teammates/${last.id}`)
    expect(await statusOf(last.api)).toBe(401)
  })
})

describe('several schools', () => {
  test("a page's calls go to the school that it names, with the role there", async () => {
    const [first, second, other] = [await addSchool(), await addSchool(), await service.addPartner()]
    const person = first.owner
    await join(second, person, 'viewer')
    expect(await person.api.get('/account')).toMatchObject({ partner: { id: second.id, role: 'viewer' } })
    const addKey = async (id: string) =>
      (await person.api.call('POST', '/api-keys', { name: 'tab' }, { 'x-whiteboard-partner': id })).status
    expect([await addKey(first.id), await addKey(second.id), await addKey(other.id), await addKey('none')]).toEqual([
      201, 403, 409, 409,
    ])
    const keysOf = async ({ api }: { api: ApiClient }) => (await api.get('/api-keys')).data.length
    expect(await Promise.all([first, second, other].map(keysOf))).toEqual([2, 1, 1])
    const open = async (partner_id: string) => (await person.api.call('PUT', '/account/partner', { partner_id })).text
    expect(await open(other.id)).toBe(await open('none'))
  })

  test('removing, leaving and erasing touch no other school, and the account goes with its last', async () => {
    const [home, ...others] = [await addSchool(), await addSchool(), await addSchool(), await addSchool()]
    const person = await addMember(home.id, 'owner')
    const { url } = await person.api.post('/invitations', { email: newAddress() })
    for (const school of others) await join(school, person, 'owner')
    await others[0].owner.api.delete(`/teammates/${person.id}`)
    await person.api.delete(`/account/partners/${others[1].id}`)
    await admin.delete(`/platform/partners/${others[2].id}`)

    expect(await schoolsOf(person.api)).toEqual([[home.id, 'owner']])
    expect(await teamOf(person.api)).toContainEqual([home.owner.email, 'owner'])
    expect(await browser().redeem(url, { password: PASSWORD })).toBeNull()
    expect(await browser().signIn(others[2].owner.email)).toBe('wrong_password')
    await person.api.delete(`/account/partners/${home.id}`)
    expect(await browser().signIn(person.email)).toBe('wrong_password')
  })

  test("an inviter is told nothing of an address's account, and a team nothing of a teammate's other school", async () => {
    const [ours, theirs] = [await addSchool(), await addSchool()]
    async function learn(email: string) {
      const { url, expires_at, ...invited } = await ours.owner.api.post('/invitations', { email })
      return [invited, { ...(await as({}).post('/links/inspect', { token: tokenOf(url) })), email: '' }]
    }
    expect(await learn(theirs.owner.email)).toEqual(await learn(newAddress()))
    await join(ours, theirs.owner, 'viewer')
    await theirs.owner.api.put('/account/password', { password: PASSWORD, new_password: OTHER_PASSWORD })
    for (const path of ['/teammates', '/audit-log'])
      expect((await ours.api.call('GET', path)).text).not.toContain(theirs.id)
  })
})

describe('proving an address', () => {
  test("the inviter's link neither signs in to an account nor sets its password, nor lets another accept", async () => {
    const [ours, theirs] = [await addSchool(), await addSchool()]
    const { email } = theirs.owner
    const { url } = await ours.owner.api.post('/invitations', { email })
    for (const password of [OTHER_PASSWORD, PASSWORD]) {
      expect(await browser().redeem(url, { password })).toBe('account_exists')
    }
    const stranger = (await addSchool()).owner.api
    expect((await stranger.call('POST', '/account/invitations', { token: tokenOf(url) })).status).toBe(403)
    expect(await browser().signIn(email)).toBeNull()
    await theirs.owner.api.post('/account/invitations', { token: tokenOf(url) })
    expect(await browser().redeem(linkIn(await mailpit.waitForMail(email, 2)), { password: PASSWORD })).toBe(
      'link_invalid',
    )
  })

  test.each(['mail', 'admin'])(
    'an unproved account gives way to a link from the %s, and passes nothing on',
    async (way) => {
      const email = newAddress()
      const [taken, own] = [await addSchool(email), await service.addPartner()]
      const path = `/platform/partners/${own.id}/invitations`
      const shown = (await service.platform.post(path, { email })).url
      expect(await browser().redeem(shown, { password: OTHER_PASSWORD })).toBe('account_exists')
      const link =
        way === 'mail' ? linkIn(await mailpit.waitForMail(email, 2)) : (await admin.post(path, { email })).url
      expect(await as({}).post('/links/inspect', { token: tokenOf(link) })).toMatchObject({ account: 'unproved' })

      const jar = browser()
      expect(await jar.redeem(link, { password: OTHER_PASSWORD })).toBeNull()
      expect(await schoolsOf(as(jar.headers()))).toEqual([[own.id, 'owner']])
      expect([await statusOf(taken.owner.api), await browser().signIn(email)]).toEqual([401, 'wrong_password'])
      expect(await teamOf(taken.api)).toEqual([])
      expect((await taken.api.get('/audit-log')).data[0]).toMatchObject({ action: 'teammate.displaced', target: email })

      // Now that it is proved, no invitation replaces it.
      const again = await admin.post(`/platform/partners/${taken.id}/invitations`, { email })
      expect(await browser().redeem(again.url, { password: PASSWORD })).toBe('account_exists')
    },
  )

  test('its holder proves it by accepting a mailed link or by a reset, and keeps every role', async () => {
    const [first, second, third] = [await addSchool(), await addSchool(), await service.addPartner()]
    await second.owner.api.post('/invitations', { email: first.owner.email, role: 'viewer' })
    await join(first, second.owner, 'accountant')
    const mailed = linkIn(await mailpit.waitForMail(first.owner.email, 2))
    await first.owner.api.post('/account/invitations', { token: tokenOf(mailed) })
    await as({}).post('/password-resets', { email: second.owner.email })
    const jar = browser()
    const reset = linkIn(await mailpit.waitForMail(second.owner.email, 3))
    expect(await jar.redeem(reset, { password: OTHER_PASSWORD })).toBeNull()

    expect(await schoolsOf(first.owner.api)).toEqual([
      [first.id, 'owner'],
      [second.id, 'viewer'],
    ])
    expect(await schoolsOf(as(jar.headers()))).toEqual([
      [second.id, 'owner'],
      [first.id, 'accountant'],
    ])
    for (const { email } of [first.owner, second.owner]) {
      const { url } = await admin.post(`/platform/partners/${third.id}/invitations`, { email })
      expect(await browser().redeem(url, { password: PASSWORD })).toBe('account_exists')
    }
  })
})

describe('operators', () => {
  const idOf = async (email: string) =>
    (await admin.get('/platform/operators')).data.find((each) => each.email === email).id

  test('support has a reset link mailed, and never sees it', async () => {
    const { id, owner } = await addSchool()
    const support = as(await invitedOperatorCookie(service, 'support'))
    const answer = await support.post(`/platform/partners/${id}/teammates/${owner.id}/reset-mails`)
    expect(answer).toEqual({ mailed: true, mail_queued: false })
    const link = linkIn(await mailpit.waitForMail(owner.email, 2))
    expect(await browser().redeem(link, { password: OTHER_PASSWORD })).toBeNull()
  })

  test("a demoted admin's links end, a removed one keeps their own school, and the last admin stays", async () => {
    const [own, other] = [await addSchool(), await addSchool()]
    const { email, api } = own.owner
    const { url } = await admin.post('/platform/operators/invitations', { email, role: 'admin' })
    await api.post('/account/invitations', { token: tokenOf(url) })
    const base = `/platform/partners/${other.id}`
    const links = [
      await api.post('/platform/operators/invitations', { email: newAddress(), role: 'admin' }),
      await api.post(`${base}/teammates/${other.owner.id}/reset-links`),
      await api.post(`${base}/portal-links`),
    ]
    await api.put('/account/partner', { partner_id: other.id })

    await admin.patch(`/platform/operators/${await idOf(email)}`, { role: 'support' })
    for (const link of links) expect(await browser().redeem(link.url, { password: PASSWORD })).toBe('link_invalid')
    expect([await statusOf(api), await statusOf(api, '/api-keys')]).toEqual([200, 403])
    await admin.delete(`/platform/operators/${await idOf(email)}`)
    expect(await statusOf(api, '/platform/overview')).toBe(401)
    expect(await api.get('/account')).toMatchObject({ operator_role: null, partner: { id: own.id, role: 'owner' } })

    const path = `/platform/operators/${await idOf('operator@studio.test')}`
    expect((await admin.call('PATCH', path, { role: 'support' })).body.code).toBe('last_admin')
    expect((await admin.call('DELETE', path)).body.code).toBe('last_admin')
    const { data } = await admin.get('/platform/audit-log?partner_id=@platform')
    expect(data.flatMap(({ action, target }) => (target === email ? action : [])).reverse()).toEqual([
      'operator.invited',
      'operator.joined',
      'operator.role_changed',
      'operator.removed',
    ])
  })

  test("the server's link adds an admin, and replaces none", async () => {
    const link = createOperatorLink({ publicUrl: service.url, secretKey: service.env.SECRET_KEY! }, 600_000)
    const jar = browser()
    expect(await jar.redeem(link, { email: newAddress(), password: PASSWORD })).toBeNull()
    for (const api of [admin, as(jar.headers())]) expect(await statusOf(api, '/platform/operators')).toBe(200)
  })
})
