import { readFile } from 'node:fs/promises'
import type { Page } from '@playwright/test'
import { TOTP } from 'otpauth'
import { apiClient } from '../support/api'
import { auditPage, expect, test } from '../support/browser'
import { cookieJar, invitedOperatorCookie, memberCookie, operatorCookie, PASSWORD } from '../support/sign-in'
import { addCookies, click, signIn } from './with-mail'

// A service of this file's own, since its last test binds every operator.
test.use({ settings: { RETRY_SCHEDULE: '1h,1h' } })

const dialogOf = (page: Page) => page.getByRole('dialog').last()

async function confirmAs(page: Page, action: string, code?: string) {
  const dialog = dialogOf(page)
  await dialog.getByLabel('Your password').fill(PASSWORD)
  if (code) await dialog.getByLabel('Code from the app').fill(code)
  await dialog.getByRole('button', { name: action, exact: true }).click()
}

/** Leaves the recovery codes on the screen. */
async function addFactor(page: Page, look = async () => {}) {
  await click(page, 'Add a second factor')
  await confirmAs(page, 'Continue')
  const app = new TOTP({ secret: await dialogOf(page).locator('code').innerText() })
  await look()
  await dialogOf(page).getByLabel('Code from the app').fill(app.generate().replace(/.../, '$& '))
  await click(page, 'Turn on')
  const codes = page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem')
  await expect(codes).toHaveCount(10)
  return { next: () => app.generate({ timestamp: Date.now() + 30_000 }), recovery: await codes.allInnerTexts() }
}

test('a teammate adds a second factor, signs in and resets a password with it, and ends a sign-in', async ({
  page,
  service,
  partner,
}) => {
  const email = `anna-${partner.id}@school.test`
  await addCookies(page, service, await memberCookie(service, partner.id, email))
  await page.goto('/account')
  const factor = await addFactor(page, () => auditPage(page, 'second-factor-scan'))
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download')])
  expect((await readFile(await download.path(), 'utf8')).trim().split('\n')).toEqual(factor.recovery)
  await click(page, 'Done')

  await click(page, 'Sign out')
  await signIn(page, email)
  await expect(page.getByLabel('Code from the app')).toBeFocused()
  await page.keyboard.insertText(factor.next())
  await page.keyboard.press('Enter')
  await page.waitForURL('/')

  const operator = apiClient(service.url, await operatorCookie(service))
  const [teammate] = (await partner.api.get('/teammates')).data
  await page.goto((await operator.post(`/platform/partners/${partner.id}/teammates/${teammate.id}/reset-links`)).url)
  await page.getByLabel('New password').fill(PASSWORD)
  await click(page, 'Save and sign in')
  await click(page, 'Use a recovery code')
  await page.getByLabel('Recovery code').fill('not a code')
  await click(page, 'Save and sign in')
  await expect(page.getByText('The code is wrong')).toBeVisible()
  await page.getByLabel('Recovery code').fill(factor.recovery[0]!.toUpperCase())
  await click(page, 'Save and sign in')
  await page.waitForURL('/')

  await page.goto('/account')
  await page.getByLabel('Current password').fill(PASSWORD)
  await page.getByLabel('New password').fill(PASSWORD)
  await page.getByLabel('Code from the app').fill(factor.recovery[2]!)
  const [changed] = await Promise.all([page.waitForResponse('**/account/password'), page.keyboard.press('Enter')])
  expect(changed.status()).toBe(204)

  const other = cookieJar(service.url)
  await other.post('callback/credentials', { email, password: PASSWORD, code: factor.recovery[1]! })
  await page.context().addCookies([{ name: 'locale', value: 'ru', url: service.url }])
  await page.goto('/account')
  await expect(page.getByText('осталось 7 резервных кодов')).toBeVisible()
  await auditPage(page, 'account-security')
  await click(page, 'Завершить')
  await dialogOf(page).getByLabel('Ваш пароль').fill(PASSWORD)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('table', { name: 'Сеансы' }).getByRole('row')).toHaveCount(2)
  expect((await apiClient(service.url, other.headers()).call('GET', '/endpoints')).status).toBe(401)
})

test("an owner makes a key that expires, revokes a leaver's keys, and finds that in the log", async ({
  page,
  service,
  partner,
}) => {
  const leaver = `boris-${partner.id}@school.test`
  const { key } = await apiClient(service.url, await memberCookie(service, partner.id, leaver)).post('/api-keys', {
    name: 'Журнал',
  })
  await addCookies(page, service, await memberCookie(service, partner.id))
  await page.goto('/settings')
  await click(page, 'Create key')
  await page.getByLabel('Name', { exact: false }).first().fill('Reports')
  await page.getByRole('radio', { name: 'Accountant' }).check()
  await page.getByLabel('Expires').selectOption('30')
  await dialogOf(page).getByRole('button', { name: 'Create key' }).click()
  await click(page, 'Done')
  const keys = page.getByRole('table', { name: 'API keys' }).getByRole('row')
  await expect(keys.filter({ hasText: 'Reports' })).toContainText(/Until.*Accountant.*None recorded/)
  await expect(keys.filter({ hasText: 'Журнал' })).toContainText(leaver)

  await page.getByRole('row', { name: leaver }).getByRole('button', { name: 'Remove' }).click()
  await expect(dialogOf(page)).toContainText('Журнал')
  await page.getByLabel('Also revoke the key').check()
  await dialogOf(page).getByRole('button', { name: 'Remove' }).click()
  await expect(keys).toHaveText([/Name/, /Reports/, /No name/])
  expect((await apiClient(service.url, key).call('GET', '/endpoints')).status).toBe(401)

  await page.goto('/audit?action=api_key.revoked')
  await page.getByLabel('Search the log').fill('журн')
  await expect(page.getByRole('table').getByRole('row')).toHaveText([/Action/, /API key revoked/])
  const [download] = await Promise.all([page.waitForEvent('download'), click(page, 'Download CSV')])
  const lines = (await readFile(await download.path(), 'utf8')).trim().split('\r\n')
  expect(lines).toEqual([expect.stringContaining('actor_name'), expect.stringContaining('api_key.revoked,Журнал')])
})

test("an admin sees a leaver's key for a school, and revokes it", async ({ page, service, partner }) => {
  const leaver = apiClient(service.url, await invitedOperatorCookie(service, 'admin'))
  const { key } = await leaver.post(`/platform/partners/${partner.id}/api-keys`, { name: 'CRM' })
  await addCookies(page, service, await operatorCookie(service))
  await page.goto('/admin/operators')
  await click(page, 'Remove')
  await expect(dialogOf(page).getByRole('listitem')).toContainText(
    (await leaver.get(`/platform/partners/${partner.id}/health`)).name,
  )
  await auditPage(page, 'operator-keys')
  await page.getByLabel('Also revoke the key that they made').check()
  await dialogOf(page).getByRole('button', { name: 'Remove' }).click()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect((await apiClient(service.url, { authorization: `Bearer ${key}` }).call('GET', '/endpoints')).status).toBe(401)
})

test("an admin requires a second factor, and clears a colleague's", async ({ page, service }) => {
  const admin = await operatorCookie(service)
  const colleague = await invitedOperatorCookie(service, 'support')
  await addCookies(page, service, admin)
  await page.goto('/admin/account')
  const { recovery } = await addFactor(page)
  await page.goto('/admin/operators')
  await click(page, 'Require it')
  await confirmAs(page, 'Require it', recovery[0])
  await expect(page.getByText('Every operator must have one.')).toBeVisible()

  await addCookies(page, service, colleague)
  await page.goto('/admin')
  await expect(page).toHaveURL('/second-factor')
  await addFactor(page)
  await click(page, 'Done')
  await expect(page).toHaveURL('/admin')

  await addCookies(page, service, admin)
  await page.goto('/admin/operators')
  await click(page, 'Security')
  await click(page, 'Clear second factor')
  await confirmAs(page, 'Clear second factor', recovery[1])
  await expect(dialogOf(page)).toContainText('has no second factor')
  expect((await apiClient(service.url, colleague).call('GET', '/platform/overview')).status).toBe(401)
})
