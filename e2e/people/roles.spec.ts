import { apiClient } from '../support/api'
import { auditInBothLanguages, auditPage, expect, test } from '../support/browser'
import { invitedOperatorCookie, memberCookie, operatorCookie } from '../support/sign-in'
import { addCookies, click, signIn } from './with-mail'

test('a person joins a second school, works on both in two tabs, and is demoted', async ({
  page,
  service,
  partner,
}) => {
  const email = `${partner.id}@school.test`
  const lyceum = await service.addPartner()
  const base = `/platform/partners/${lyceum.id}`
  await service.platform.put(base, { name: 'Лицей' })
  const { id: endpointId } = await lyceum.api.put('/webhook', { url: 'https://localhost/hook' })
  await memberCookie(service, partner.id, email)
  const director = apiClient(service.url, await memberCookie(service, lyceum.id))

  await page.goto((await director.post('/invitations', { email })).url)
  await page.getByLabel('New password').fill('not the one that I have')
  await click(page, 'Join')
  await expect(page.getByText('This link cannot change an existing account')).toBeVisible()
  await auditPage(page, 'link-existing-account')
  await signIn(page, email)
  await expect(page.getByText('You will join with your account')).toBeVisible()
  await click(page, 'Join')
  await page.getByRole('link', { name: 'Settings' }).click()
  await expect(page.getByText('Only an owner can invite')).toBeVisible()

  const other = await page.context().newPage()
  await other.goto('/account')
  await click(other, 'Switch school')
  await other.getByRole('menuitemradio', { name: 'Школа № 1' }).click()
  await expect(other.getByRole('banner').getByText('Owner', { exact: true })).toBeVisible()
  await auditInBothLanguages(other, '/account')
  await other.close()

  await click(page, 'Create key')
  await page.getByRole('dialog').getByLabel('Name').first().fill('from the first tab')
  await page.keyboard.press('Enter')
  await click(page, 'Done')
  expect((await lyceum.api.get('/api-keys')).data[0].name).toBe('from the first tab')
  expect((await partner.api.get('/api-keys')).data).toHaveLength(1)

  const { id } = (await director.get('/teammates')).data.find((each) => each.email === email)
  await director.patch(`/teammates/${id}`, { role: 'viewer' })
  await expect(page.getByRole('heading', { name: 'Your role does not open this page' })).toBeVisible({
    timeout: 30_000,
  })
  await page.goto(`/endpoints/${endpointId}`)
  await expect(page.getByRole('heading', { name: 'localhost/hook' })).toBeVisible()
  await expect(page.getByRole('main').getByRole('button').filter({ hasText: /\S/ })).toHaveCount(0)
  await auditPage(page, 'viewer-endpoint')

  await director.patch(`/teammates/${id}`, { role: 'accountant' })
  await page.goto('/')
  await expect(page).toHaveURL(`${service.url}/billing`)
  await expect(page.getByRole('navigation').getByRole('link')).toHaveText(['Billing', 'Account'])
})

test('an admin invites support, whose console offers only what it may do', async ({ page, service, partner }) => {
  await memberCookie(service, partner.id)
  await addCookies(page, service, await operatorCookie(service))
  const support = await invitedOperatorCookie(service, 'support', 'help@studio.test')
  await auditInBothLanguages(page, '/admin/operators')
  await page.getByRole('row', { name: 'operator@studio.test' }).getByRole('button', { name: 'Change role' }).click()
  await page.getByRole('radio', { name: 'Support' }).check()
  await click(page, 'Save')
  await expect(page.getByText('This is the last admin.')).toBeVisible()
  await auditPage(page, 'operator-role')

  await addCookies(page, service, support)
  await page.reload()
  await expect(page.getByRole('heading', { name: 'Your role does not open this page' })).toBeVisible()
  await page.goto(`/admin/partners/${partner.id}`)
  await expect(page.getByRole('main').getByRole('button').filter({ hasText: /\S/ })).toHaveText([
    'Open its portal',
    'Mail a reset link',
  ])
  await auditPage(page, 'support-partner')
})
