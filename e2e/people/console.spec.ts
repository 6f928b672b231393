import type { Page } from '@playwright/test'
import { auditInBothLanguages, auditPage, expect, test } from '../support/browser'
import { cookieJar, PASSWORD } from '../support/sign-in'
import { click } from './with-mail'

// Settings that no other file has give a service with no operator and no partner.
test.use({ settings: { RETRY_SCHEDULE: '2h' } })

async function copyLink(page: Page) {
  await page.getByRole('dialog').getByRole('button', { name: 'Copy' }).click()
  const link = await page.evaluate(() => navigator.clipboard.readText())
  await click(page, 'Done')
  return link
}

test('the operator goes from the printed link to a partner, and erases it', async ({ page, service, receiver }) => {
  const setup = /http\S+\/link#\w+/.exec(service.output())![0]
  await page.goto(setup)
  await auditInBothLanguages(page, setup, 'link-setup', () => page.reload())
  await page.getByLabel('Email').fill('operator@studio.test')
  await page.getByLabel('New password').fill(PASSWORD)
  await page.keyboard.press('Enter')
  await expect(page).toHaveURL(`${service.url}/admin`)
  await auditInBothLanguages(page, '/admin/audit', 'admin-audit-empty')
  await auditInBothLanguages(page, '/admin/account')
  await auditInBothLanguages(page, '/admin', 'admin-empty')

  const failing = await service.addPartner('school-1')
  receiver.respond(({ path }, response) => response.writeHead(path.endsWith('down') ? 502 : 204).end())
  await failing.api.put('/webhook', { url: `${receiver.url}/down` })
  await failing.publishMany(12)
  const healthy = await service.addPartner('academy')
  await service.platform.put('/platform/partners/academy', {
    name: 'Академия <b>точных наук</b> имени первого учителя',
  })
  await healthy.api.put('/webhook', { url: receiver.url })
  await healthy.publish()

  await click(page, 'New partner')
  await page.getByLabel('Name', { exact: true }).fill('Лицей')
  for (const [id, refusal] of [
    ['лицей', 'Use up to 64 Latin letters'],
    ['school-1', 'already exists'],
  ] as const) {
    await page.getByLabel('Id', { exact: true }).fill(id)
    await click(page, 'Create partner')
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(refusal)
  }
  await auditPage(page, 'admin-new-partner')
  await page.getByLabel('Id', { exact: true }).fill('lyceum')
  await click(page, 'Create partner')
  await expect(page.getByRole('heading', { name: 'Лицей' })).toBeVisible()
  await auditPage(page, 'admin-partner-empty')

  await click(page, 'Invite')
  await page.getByRole('dialog').getByLabel('Email').fill('anna@lyceum.test')
  await page.keyboard.press('Enter')
  await expect(page.getByText('No mail was sent.')).toBeVisible()
  expect(await cookieJar(service.url).redeem(await copyLink(page), { password: PASSWORD })).toBeNull()
  await page.reload()
  await click(page, 'Reset password')
  await click(page, 'Make a link')
  expect(await cookieJar(service.url).redeem(await copyLink(page), { password: 'a new password' })).toBeNull()
  await click(page, 'Rename')
  await page.getByLabel('Name', { exact: true }).fill('Лицей № 2')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'Лицей № 2' })).toBeVisible()
  await auditInBothLanguages(page, '/admin/partners/lyceum', 'admin-partner')

  await click(page, 'Open its portal')
  await page.getByRole('link', { name: 'Settings' }).click()
  await expect(page.getByRole('row', { name: 'anna@lyceum.test' })).toBeVisible()
  await page.getByRole('link', { name: 'Back to the console' }).click()
  await expect(page.getByRole('row').nth(1)).toContainText(/Школа № 1.*Failing.*12/)
  await page.getByRole('link', { name: 'Школа № 1' }).click()
  await click(page, 'Open its portal')
  await expect(page.getByText('An endpoint is failing')).toBeVisible()
  await expect(page.getByRole('banner').getByText('Школа № 1')).toBeVisible()

  await auditInBothLanguages(page, '/admin/audit')
  await expect(page.getByRole('row', { name: 'Portal opened lyceum Operator operator@studio.test' })).toBeVisible()
  await auditInBothLanguages(page, '/admin')
  await page.getByRole('searchbox').fill('лицей')
  await expect(page.getByRole('row')).toHaveCount(2)
  await page.getByRole('link', { name: 'Лицей № 2' }).click()
  await click(page, 'Erase')
  await click(page, 'Erase everything')
  await expect(page.getByText('This is not the partner’s id.')).toBeVisible()
  await page.getByLabel('The partner’s id').fill('lyceum')
  await click(page, 'Erase everything')
  await expect(page).toHaveURL(`${service.url}/admin`)
  await expect(page.getByRole('row')).toHaveCount(3)
  expect(await cookieJar(service.url).signIn('anna@lyceum.test', 'a new password')).toBe('wrong_password')

  await page.goto('/admin')
  await expect(page.getByText('Queue delay')).toBeVisible()
  const warning = page.getByRole('status').filter({ hasText: '32 bits' })
  await expect(warning).toHaveCount(0)
  await service.platform.post('/platform/import', { last_event_id: 1_500_000_000, partners: [] })
  await auditInBothLanguages(page, '/admin', 'admin-large-ids', () =>
    expect(page.getByText(/1.500.000.000/)).toBeVisible(),
  )
  await expect(warning).toContainText('over half way')
})
