import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { apiClient } from '../support/api'
import { linkIn, type Mailpit, SMTP_USER, startMailpit } from '../support/mailpit'
import { query } from '../support/postgres'
import { type Service, startService } from '../support/service'
import { cookieJar, memberCookie, operatorCookie, partnerCookie, PASSWORD } from '../support/sign-in'

let mailpit: Mailpit
let service: Service
/** Another instance on the same database, with no mail server. */
let second: Service
beforeAll(async () => {
  mailpit = await startMailpit({ secure: true })
  service = await startService({ env: { ...mailpit.env, LOG_LEVEL: 'debug' } })
  second = await startService({ env: { DATABASE_URL: service.env.DATABASE_URL } })
})
afterAll(() => Promise.all([service.remove(), second.remove(), mailpit.remove()]))

const sql = (text: string, ...values: unknown[]) => query(service.env.DATABASE_URL!, text, values)
const newAddress = () => `dev-${randomUUID()}@school.test`
const browser = (at = service) => cookieJar(at.url)
const as = (headers: Record<string, string>) => apiClient(service.url, headers)
const statusOf = async (headers: Record<string, string>) => (await as(headers).call('GET', '/teammates')).status
const tokenOf = (url: string) => new URL(url).hash.slice(1)

async function addMember() {
  const partner = await service.addPartner()
  const email = newAddress()
  const cookie = await memberCookie(service, partner.id, email)
  const [{ id }] = (await as(cookie).get('/teammates')).data
  const resetPath = `/platform/partners/${partner.id}/teammates/${id}/reset-links`
  return { partner, email, cookie, api: as(cookie), id: id as string, resetPath }
}

describe('passwords', () => {
  test('an address in any case, and a password with stray spaces or another spelling of "й", sign in', async () => {
    const { email } = await addMember()
    const jar = browser()
    expect(await jar.signIn(email, `${PASSWORD}!`)).toBe('wrong_password')
    expect(await statusOf(jar.headers())).toBe(401)
    expect(await jar.signIn(` ${email.toUpperCase()}\n`, ` ${PASSWORD.normalize('NFD')} `)).toBeNull()
    expect(await statusOf(jar.headers())).toBe(200)
    expect(await jar.signIn('a\0@school.test', '\0')).toBe('invalid_request')
    expect(await jar.signIn(`a@${'b.'.repeat(1000)}test`)).toBe('invalid_request')
  })

  test('two instances share one count of tries, which is the same for an address with no account', async () => {
    for (const email of [(await addMember()).email, newAddress()]) {
      const tries = Array.from({ length: 14 }, (_, index) =>
        browser(index % 2 ? service : second).signIn(email, 'guess'),
      )
      expect((await Promise.all(tries)).sort()).toEqual([
        ...Array(4).fill('rate_limited'),
        ...Array(10).fill('wrong_password'),
      ])
    }
  })

  test("a stranger's tries never stop a browser that has signed in before, and stop others for 5 minutes", async () => {
    const { email } = await addMember()
    const own = browser()
    await own.signIn(email)
    await own.post('signout')
    // The stranger's browser is known too, but for another address.
    const stranger = browser()
    await stranger.signIn((await addMember()).email)
    await Promise.all(Array.from({ length: 10 }, () => stranger.signIn(email, 'guess')))

    expect(await browser().signIn(email)).toBe('rate_limited')
    expect(await own.signIn(email)).toBeNull()
    await sql(`UPDATE throttles SET expires_at = expires_at - interval '5 minutes'`)
    expect(await browser().signIn(email)).toBeNull()
  })

  test('a browser that knew only an earlier password has no tries of its own', async () => {
    const { email, api } = await addMember()
    const thief = browser()
    await thief.signIn(email)
    await api.put('/account/password', { password: PASSWORD, new_password: 'a new password' })
    await Promise.all(Array.from({ length: 10 }, () => browser().signIn(email, 'guess')))
    expect(await thief.signIn(email, 'guess')).toBe('rate_limited')
  })

  test("a change or a reset ends the invitations that the account made, the operator's too", async () => {
    const { partner, api, resetPath } = await addMember()
    const operator = as(await operatorCookie(service))
    const change = { password: PASSWORD, new_password: PASSWORD }
    for (const [inviter, path, replacePassword] of [
      [operator, `/platform/partners/${partner.id}/invitations`, () => operator.put('/account/password', change)],
      [api, '/invitations', () => api.put('/account/password', change)],
      [api, '/invitations', async () => browser().redeem((await operator.post(resetPath)).url, { password: PASSWORD })],
    ] as const) {
      const email = newAddress()
      const { url } = await inviter.post(path, { email })
      await replacePassword()
      expect(await browser().redeem(url, { password: PASSWORD })).toBe('link_invalid')
      expect((await partner.api.get('/audit-log?limit=2')).data).toContainEqual(
        expect.objectContaining({ action: 'invitation.cancelled', target: email }),
      )
    }
  })

  test('a change needs the old password, and ends every other sign-in and reset link', async () => {
    const { email, cookie, api, resetPath } = await addMember()
    const other = browser()
    await other.signIn(email)
    const reset = await as(await operatorCookie(service)).post(resetPath)
    const change = (password: string, new_password: string) =>
      api.call('PUT', '/account/password', { password, new_password })

    expect((await change('not the password', 'a new password')).body.code).toBe('wrong_password')
    expect((await change(PASSWORD, 'short')).body.errors).toMatchObject([{ field: 'new_password' }])
    expect((await change(PASSWORD, 'a new password')).status).toBe(204)
    expect([await statusOf(cookie), await statusOf(other.headers())]).toEqual([200, 401])
    expect(await browser().redeem(reset.url, { password: PASSWORD })).toBe('link_invalid')
    expect(await browser().signIn(email)).toBe('wrong_password')
    expect(await browser().signIn(email, 'a new password')).toBeNull()
  })
})

describe.each(['portal', 'invitation', 'reset'])('a link of the kind %s', (kind) => {
  const values = { password: 'a new password' }
  async function issue() {
    const { partner, resetPath } = await addMember()
    const base = `/platform/partners/${partner.id}`
    if (kind === 'reset') return (await as(await operatorCookie(service)).post(resetPath)).url as string
    if (kind === 'portal') return (await service.platform.post(`${base}/portal-links`)).url as string
    return (await service.platform.post(`${base}/invitations`, { email: newAddress() })).url as string
  }

  test('outlasts being fetched, is used by one of six racers, and is neither stored nor logged', async () => {
    const url = await issue()
    expect((await fetch(url)).status).toBe(200)
    expect(await as({}).post('/links/inspect', { token: tokenOf(url) })).toMatchObject({
      kind,
      partner_name: 'Школа № 1',
    })
    expect(JSON.stringify(await sql('SELECT * FROM one_time_links'))).not.toContain(tokenOf(url))

    const jars = Array.from({ length: 6 }, (_, index) => browser(index % 2 ? service : second))
    const refusals = await Promise.all(jars.map((jar) => jar.redeem(url, values)))
    expect(refusals.filter(Boolean)).toEqual(Array(5).fill('link_invalid'))
    expect(await statusOf(jars[refusals.indexOf(null)]!.headers())).toBe(200)
    for (const secret of [tokenOf(url), values.password]) expect(service.output()).not.toContain(secret)
  })

  test('expires', async () => {
    const url = await issue()
    await sql(`UPDATE one_time_links SET expires_at = expires_at - interval '7 days'`)
    expect(await browser().redeem(url, values)).toBe('link_invalid')
  })
})

describe('invitations', () => {
  test('one is mailed in the chosen language, and a bad password does not use it up', async () => {
    const { api } = await addMember()
    const email = newAddress()
    const { url, mailed } = await api.post('/invitations', { email, language: 'ru' })
    const mail = await mailpit.waitForMail(email)
    expect([mailed, mail.Subject]).toEqual([true, 'Приглашение в кабинет вебхуков: Школа № 1'])
    expect(linkIn(mail)).not.toBe(url)
    // The server takes mail only after STARTTLS and a password.
    expect(mail.Username).toBe(SMTP_USER)
    expect(await browser().redeem(url)).toBe('invalid_request')
    expect(await browser().redeem(url, { password: 'short' })).toBe('invalid_request')
    // The address is the invitation's, whatever the form says.
    expect(await browser().redeem(url, { password: PASSWORD, email: newAddress() })).toBeNull()
    expect((await api.get('/teammates')).data[1]).toMatchObject({ email, status: 'active' })
  })

  test('one that is sent again with its Idempotency-Key is mailed once, and both answers say so', async () => {
    const { api } = await addMember()
    const email = newAddress()
    const invite = async () => (await api.call('POST', '/invitations', { email }, { 'idempotency-key': email })).body
    const first = await invite()
    expect(first).toMatchObject({ mailed: true, mail_queued: false })
    expect(await invite()).toEqual(first)
    expect(await mailpit.mailTo(email)).toHaveLength(1)
  })

  test('the link works with no mail server, and with one that refuses the mail', async () => {
    const path = `/platform/partners/${(await service.addPartner()).id}/invitations`
    for (const [at, email] of [
      [second, 'анна@школа.test'],
      [service, 'refused@school.test'],
    ] as const) {
      const { url, mailed } = await at.platform.post(path, { email })
      expect([mailed, await browser().redeem(url, { password: PASSWORD })]).toEqual([false, null])
    }
  })

  test("a teammate's address is refused, and so is what is no address", async () => {
    const ours = await addMember()
    expect(await ours.api.call('POST', '/invitations', { email: ours.email.toUpperCase() })).toMatchObject({
      status: 409,
      body: { code: 'account_exists' },
    })
    for (const email of ['school.test', 'a@school.test, b@school.test', 'a@school.test\r\nBcc: b@school.test']) {
      expect((await ours.api.call('POST', '/invitations', { email })).body.errors).toMatchObject([{ field: 'email' }])
    }
  })

  test('of two partners that invite one address, only one link makes its account', async () => {
    const [ours, theirs] = [await addMember(), await addMember()]
    const email = newAddress()
    const links = [await ours.api.post('/invitations', { email }), await theirs.api.post('/invitations', { email })]
    const refusals = await Promise.all(links.map(({ url }) => browser().redeem(url, { password: PASSWORD })))
    expect(refusals.filter(Boolean)).toEqual(['account_exists'])
  })

  test('a new invitation replaces the old one, and one can be withdrawn', async () => {
    const { api } = await addMember()
    const email = newAddress()
    const links = [await api.post('/invitations', { email }), await api.post('/invitations', { email })]
    const { data } = await api.get('/teammates')
    expect(data).toMatchObject([{ status: 'active' }, { status: 'invited' }])
    await api.delete(`/teammates/${data[1].id}`)
    for (const { url } of links) expect(await browser().redeem(url, { password: PASSWORD })).toBe('link_invalid')
  })

  test('neither a portal link nor an API key, which it could make, may invite or remove', async () => {
    const { partner, id } = await addMember()
    for (const api of [as(await partnerCookie(service, partner.id)), partner.api]) {
      expect((await api.call('POST', '/invitations', { email: newAddress() })).status).toBe(403)
      expect((await api.call('DELETE', `/teammates/${id}`)).status).toBe(403)
    }
  })
})

describe('resets', () => {
  test('only the operator may copy a link, and using it ends the old sign-ins', async () => {
    const { partner, api, cookie, resetPath } = await addMember()
    const others = [api, partner.api, as(await partnerCookie(service, partner.id)), service.platform]
    const answers = await Promise.all(others.map((other) => other.call('POST', resetPath)))
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 403])
    const { url } = await as(await operatorCookie(service)).post(resetPath)
    expect(await statusOf(cookie)).toBe(200)
    expect(await browser().redeem(url, { password: 'a new password' })).toBeNull()
    expect(await statusOf(cookie)).toBe(401)
  })

  test('asking gives the same answers with and without an account, and mails three links an hour', async () => {
    const { email } = await addMember()
    const unknown = newAddress()
    for (const address of [unknown, email]) {
      const statuses = []
      for (let ask = 0; ask < 4; ask++)
        statuses.push((await as({}).call('POST', '/password-resets', { email: address })).status)
      expect(statuses).toEqual([204, 204, 204, 429])
    }
    // The first mail was the invitation.
    await mailpit.waitForMail(email, 4)
    expect(await browser().redeem(linkIn(await mailpit.waitForMail(email, 2)), { password: PASSWORD })).toBeNull()
    expect(await mailpit.mailTo(unknown)).toEqual([])
  })
})

test('mail follows the language last chosen, which a sign-in from a browser that has chosen none leaves alone', async () => {
  const { email, api } = await addMember()
  const askForReset = (headers = {}) => as(headers).post('/password-resets', { email })
  await api.put('/account/language', { language: 'ru' })
  await browser().signIn(email)
  await askForReset()
  const mail = await mailpit.waitForMail(email, 2)
  expect(mail.Subject).toContain('Сброс пароля')
  expect(await as({}).post('/links/inspect', { token: tokenOf(linkIn(mail)) })).toMatchObject({ language: 'ru' })
  await askForReset({ cookie: 'locale=en' })
  expect((await mailpit.waitForMail(email, 3)).Subject).toContain('Reset your')
})

describe('sign-ins', () => {
  test("a portal link's lasts 8 hours", async () => {
    const { id } = await service.addPartner()
    const cookie = await partnerCookie(service, id)
    const age = (span: string) =>
      sql('UPDATE sign_ins SET expires_at = expires_at - $1::interval WHERE partner_id = $2', span, id)
    await age('7 hours 50 minutes')
    expect(await statusOf(cookie)).toBe(200)
    await age('10 minutes')
    expect(await statusOf(cookie)).toBe(401)
  })

  test('a copy of the cookie is worthless after signing out, and so is an altered one', async () => {
    const jar = browser()
    await jar.signIn((await addMember()).email)
    const copy = jar.headers()
    expect(await statusOf({ cookie: copy.cookie.replace(/(session=[^.]+\.\.)./, '$1~') })).toBe(401)
    expect(await statusOf(copy)).toBe(200)
    await jar.post('signout')
    expect(await statusOf(copy)).toBe(401)
  })

  test('a sign-out that the database did not take is refused, and can be tried again', async () => {
    const jar = browser()
    await jar.signIn((await addMember()).email)
    const copy = jar.headers()
    await sql('ALTER TABLE sign_ins RENAME TO away')
    const { status } = await jar.post('signout').finally(() => sql('ALTER TABLE away RENAME TO sign_ins'))
    expect([status, await statusOf(jar.headers())]).toEqual([500, 200])
    await jar.post('signout')
    expect(await statusOf(copy)).toBe(401)
  })

  test("a removed teammate's ends at once, with their invitations", async () => {
    const { partner, cookie, api, id, email } = await addMember()
    const { url } = await api.post('/invitations', { email: newAddress() })
    expect((await api.call('DELETE', `/teammates/${id}`)).status).toBe(403)
    expect((await (await addMember()).api.call('DELETE', `/teammates/${id}`)).status).toBe(404)
    await as(await memberCookie(service, partner.id)).delete(`/teammates/${id}`)

    expect(await statusOf(cookie)).toBe(401)
    expect(await browser().signIn(email)).toBe('wrong_password')
    expect(await browser().redeem(url, { password: PASSWORD })).toBe('link_invalid')
    expect((await partner.api.get('/audit-log')).data[0]).toMatchObject({ action: 'teammate.removed', target: email })
  })

  test("an erased partner's end, even if its id is used again, and the operator's goes on", async () => {
    const { partner, cookie, email } = await addMember()
    const byLink = await partnerCookie(service, partner.id)
    const operator = await operatorCookie(service)
    await as(operator).put('/account/partner', { partner_id: partner.id })
    expect(await statusOf(operator)).toBe(200)
    await as(operator).delete(`/platform/partners/${partner.id}`)
    await service.addPartner(partner.id)

    expect(await Promise.all([cookie, byLink, operator].map(statusOf))).toEqual([401, 401, 401])
    expect((await as(operator).call('GET', '/platform/overview')).status).toBe(200)
    expect(await sql('SELECT FROM accounts WHERE email = $1', email)).toEqual([])
  })

  test("only the operator opens another partner's portal", async () => {
    const [ours, theirs] = [await addMember(), await addMember()]
    for (const api of [ours.api, as(await partnerCookie(service, ours.partner.id))]) {
      expect((await api.call('PUT', '/account/partner', { partner_id: theirs.partner.id })).status).toBe(403)
    }
  })

  test('a write from another origin is refused, and so is a sign-in', async () => {
    const { api, email } = await addMember()
    const foreign = { origin: second.url }
    expect((await api.call('POST', '/api-keys', {}, foreign)).body.code).toBe('foreign_origin')
    expect((await api.call('POST', '/api-keys', {}, { origin: service.url })).status).toBe(201)
    const jar = browser()
    expect((await jar.post('callback/credentials', { email, password: PASSWORD }, foreign)).status).toBe(403)
    await jar.post('callback/credentials', { email, password: PASSWORD, csrfToken: 'made up' })
    expect(await statusOf(jar.headers())).toBe(401)
  })

  test('a page carries a Content-Security-Policy', async () => {
    const { headers } = await fetch(`${service.url}/sign-in`)
    expect(headers.get('content-security-policy')).toMatch(/script-src 'self' 'nonce-.*frame-ancestors 'none'/)
  })
})

describe('the console', () => {
  test('creating a partner never renames one', async () => {
    const { id } = await service.addPartner()
    const answer = await service.platform.call('POST', '/platform/partners', { id: ` ${id} `, name: 'Another' })
    expect(answer).toMatchObject({ status: 409, body: { code: 'partner_exists' } })
    expect((await service.platform.get(`/platform/partners/${id}/health`)).name).toBe('Школа № 1')
  })

  test("the operator's log keeps what was done to a partner after its erasure, and nothing of it but its id", async () => {
    const { id } = await service.addPartner()
    const operator = as(await operatorCookie(service))
    const path = `/platform/partners/${id}`
    for (let again = 0; again < 2; again++) await operator.put(path, { name: 'Лицей' })
    await partnerCookie(service, id)
    await operator.delete(path)
    const { data } = await operator.get(`/platform/audit-log?partner_id=${id}`)
    expect(data.reverse().map(({ action, actor, target }) => [action, actor.kind, target])).toEqual([
      ['partner.created', 'platform', id],
      ['partner.renamed', 'operator', id],
      ['portal_link.made', 'platform', id],
      ['portal_link.used', 'link', id],
      ['partner.erased', 'operator', id],
    ])
    expect(JSON.stringify(data)).not.toMatch(/Лицей|Школа/)
  })

  test("search takes a part of a teammate's, an invited or an alert address", async () => {
    const { partner, api, email } = await addMember()
    await api.post('/invitations', { email: 'пётр@гимназия.test' })
    await api.put('/alert-settings', { emails: ['night-duty@school.test'] })
    for (const q of [email.slice(2, 20), 'ПЕТР@гимн', 'night-duty']) {
      expect((await service.platform.get(`/platform/partners?q=${q}`)).data, q).toMatchObject([{ id: partner.id }])
    }
  })

  test('of 1,000 partners the failing come first, and pages and search miss none', async () => {
    await sql(
      `INSERT INTO partners (id, name) SELECT 'many-' || n, 'Учёный лицей ' || n FROM generate_series(1, 1000) n`,
    )
    await sql(`
      INSERT INTO endpoints (id, partner_id, url, event_types, max_in_flight, last_delivered_at, failing_since, sandbox, paused)
      SELECT 'many-' || n, 'many-' || n, 'https://localhost:1/', '{}', 1, now(),
        CASE WHEN n > 996 THEN now() - n * interval '1 s' END, n = 997, n IN (500, 998)
      FROM generate_series(1, 1000) n`)
    await (await service.addPartner('many-500')).publishMany(3)
    await service.platform.put('/platform/partners/many-500', { name: 'Учёный лицей 500' })

    const page = (cursor = '') => service.platform.get(`/platform/partners?q= УЧЕНЫЙ  Лицей&limit=600&cursor=${cursor}`)
    const first = await page()
    const last = await page(first.next_cursor)
    expect(first.data.slice(0, 4)).toMatchObject([
      { id: 'many-1000', status: 'failing' },
      { id: 'many-999', status: 'failing' },
      { id: 'many-500', status: 'paused', pending: 3 },
      { id: 'many-1', status: 'healthy', pending: 0, endpoints: 1 },
    ])
    expect(new Set([...first.data, ...last.data].map(({ id }) => id)).size).toBe(1000)
    expect(last.next_cursor).toBeNull()
    expect(await service.platform.get('/platform/overview')).toMatchObject({ failing_partners: 2, pending: 3 })
  })
})
