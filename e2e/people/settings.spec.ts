import { apiClient } from '../support/api'
import { auditInBothLanguages, auditPage, expect, needs } from '../support/browser'
import { linkIn } from '../support/mailpit'
import { query } from '../support/postgres'
import { cookieJar, memberCookie, PASSWORD } from '../support/sign-in'
import { addCookies, click, test } from './with-mail'

needs('mailpit')

test('a key is shown once, works, and is refused once revoked', async ({ portal: page, service }) => {
  await page.goto('/settings')
  await expect(page.getByText('Only an owner can invite and remove people')).toBeVisible()
  await auditInBothLanguages(page, '/settings', 'settings-by-link')
  await expect(page.getByRole('button', { name: 'Invite' })).toHaveCount(0)

  await page.getByRole('button', { name: 'Create key' }).press('Enter')
  await page.getByRole('textbox', { name: 'Name' }).fill('<b>billing</b>')
  await page.keyboard.press('Enter')
  await click(page, 'Copy: Key')
  const key = await page.evaluate(() => navigator.clipboard.readText())
  await auditPage(page, 'settings-new-key')
  await click(page, 'Done')
  const call = async () => (await apiClient(service.url, key).call('GET', '/endpoints')).status
  expect(await call()).toBe(200)
  await click(page, 'Create key')
  await expect(page.getByRole('textbox', { name: 'Name' })).toBeVisible()
  await expect(page.getByText(key)).toHaveCount(0)
  await page.keyboard.press('Escape')

  const row = page.getByRole('row', { name: '<b>billing</b>' })
  await row.getByRole('button', { name: 'Revoke' }).click()
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click()
  await expect(page.getByText('Key revoked')).toBeVisible()
  await expect(row).toHaveCount(0)
  expect(await call()).toBe(401)
  await page.getByRole('link', { name: 'Audit log' }).click()
  await expect(page.getByRole('row', { name: /API key revoked.*billing.*Signed in by a link/ })).toBeVisible()
})

test('a teammate is invited, joins by the mail, and is removed', async ({
  page,
  browser,
  service,
  partner,
  mailpit,
}) => {
  await addCookies(page, service, await memberCookie(service, partner.id, 'anna@school.test'))
  await page.goto('/settings')
  await expect(page.getByRole('row', { name: 'anna@school.test You' })).toBeVisible()
  await click(page, 'Invite')
  const dialog = page.getByRole('dialog')
  for (const [typed, answer] of [
    ['boris', 'Enter one address'],
    ['Anna@school.test', 'already on the list'],
    [' Boris@School.test ', 'We mailed the invitation'],
  ] as const) {
    await dialog.getByLabel('Email').fill(typed)
    await page.keyboard.press('Enter')
    await expect(dialog).toContainText(answer)
  }
  await auditPage(page, 'settings-invited')
  await auditInBothLanguages(page, '/settings')

  const invited = await browser.newPage({ locale: 'ru' })
  await invited.goto(linkIn(await mailpit.waitForMail('boris@school.test')))
  await invited.getByLabel('Новый пароль').fill(PASSWORD)
  await auditPage(invited, 'link-invitation')
  await invited.keyboard.press('Enter')
  await invited.getByRole('link', { name: 'Настройки' }).click()
  await expect(invited.getByRole('row', { name: 'boris@school.test Это вы' })).toBeVisible()

  await page.reload()
  await page.getByRole('row', { name: 'boris@' }).getByRole('button', { name: 'Remove' }).click()
  await dialog.getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByText('boris@school.test')).toHaveCount(0)
  await invited.reload()
  await expect(invited.getByRole('heading', { name: 'Вход', exact: true })).toBeVisible()
  await invited.close()

  await page.getByRole('link', { name: 'Account' }).click()
  await page.getByLabel('Current password').fill('not the password')
  await page.getByLabel('New password').fill('a new password')
  await click(page, 'Change password')
  await expect(page.getByText('The password is wrong.')).toBeVisible()
  await page.getByLabel('Current password').fill(PASSWORD)
  await click(page, 'Change password')
  await expect(page.getByText('Password changed')).toBeVisible()
  expect(await cookieJar(service.url).signIn('anna@school.test', 'a new password')).toBeNull()

  const { id } = await partner.api.post('/endpoints', { url: 'https://localhost/вебхук' })
  await partner.api.patch(`/endpoints/${id}`, { max_in_flight: 2 })
  await partner.api.post(`/endpoints/${id}/rotate-secret`)
  await service.platform.put(`/platform/partners/${partner.id}/balance`, { seconds: 7200 })
  await auditInBothLanguages(page, '/audit')
  await expect(page.getByRole('row', { name: /Teammate removed boris@school.test anna@school.test/ })).toBeVisible()
  await expect(page.getByRole('row', { name: /Signing secret rotated .*вебхук API key/ })).toBeVisible()
})

test('an outage is mailed, explained and recovered', async ({ portal: page, service, partner, receiver, mailpit }) => {
  needs('postgres')
  const email = 'duty@school.test'
  await page.goto('/settings')
  await page.getByLabel('Addresses').fill(`${email}, school.test`)
  await click(page, 'Save')
  await expect(page.getByText('school.test is not an email address.')).toBeVisible()
  await page.getByLabel('Addresses').fill(`Дежурный <${email.toUpperCase()}>;\r\n${email}`)
  await click(page, 'Save')
  await expect(page.getByLabel('Addresses')).toHaveValue(email)

  receiver.respond((_, response) => response.writeHead(403).end('CSRF verification failed. Request aborted.'))
  const { id } = await partner.api.put('/webhook', { url: receiver.url })
  const events = await partner.publishMany(5)
  await expect.poll(async () => (await partner.api.get('/deliveries?status=undelivered')).data).toHaveLength(5)
  await mailpit.waitForMail(email)
  const backdate = `UPDATE endpoints SET failing_since = failing_since - interval '15 minutes' WHERE id = $1`
  await query(service.env.DATABASE_URL!, backdate, [id])
  const { Text } = await mailpit.waitForMail(email, 2)
  expect(Text).toMatch(/HTTP 403, the server refused the request\s+Undelivered: 5/)

  await page.reload()
  await expect(page.getByText('An endpoint is failing')).toBeVisible()
  await page.goto(/http:\S+\/endpoints\/\w+/.exec(Text)![0])
  await expect(page.getByText('@csrf_exempt').first()).toBeVisible()

  await expect(page.getByText('Nothing is waiting for a retry.')).toBeVisible()

  receiver.respond()
  await partner.publish()
  expect((await mailpit.waitForMail(email, 3)).Text).toContain('Undelivered: 5')
  await auditInBothLanguages(page, '/', 'missed', () => expect(page.getByRole('status').first()).toContainText('5'))
  await expect(page.getByRole('row', { name: 'localhost' }).first()).toContainText('5 missed')
  await expect(page.getByText('Healthy')).toBeHidden()
  await expect(page.getByText(/The first is from .*, and will be erased on .*\d{4}\./)).toBeVisible()

  const before = receiver.requests.length
  await click(page, 'Recover them')
  await expect(page.getByText('Sending 5 events again')).toBeVisible()
  await expect(page.getByText('Healthy')).toBeVisible()
  await expect(page.getByText('events were missed')).toBeHidden()
  const arrived = () => new Set(receiver.requests.slice(before).map(({ event }) => event.id))
  await expect.poll(arrived).toEqual(new Set(events.map((event: { id: number }) => event.id)))

  expect(await mailpit.subjectsTo(email)).toEqual([
    'Webhooks were not delivered: localhost',
    'Webhooks are failing: localhost',
    'Webhooks are working again: localhost',
  ])

  receiver.respond((_, response) => response.writeHead(500).end())
  await page.getByRole('link', { name: 'participant.joined' }).first().click()
  await click(page, 'Resend')
  await expect(page.getByText('Your server took this event earlier, so it is not missed.')).toBeVisible()
})
