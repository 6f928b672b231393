import { readFileSync } from 'node:fs'
import type { Page } from '@playwright/test'
import { addCookies, click } from '../people/with-mail'
import type { TestPartner } from '../support/api'
import { auditInBothLanguages, auditPage, expect, needs, test } from '../support/browser'
import { BOTH, reporter } from '../support/lessons'
import { query } from '../support/postgres'
import type { Service } from '../support/service'
import { memberCookie, operatorCookie } from '../support/sign-in'

const START = Date.UTC(2020, 0, 13, 9)

/** Two lessons of 4 min 10 s on a balance of 5 minutes, and then a top-up. */
async function teach({ platform }: Service, { id }: TestPartner) {
  await platform.put(`/platform/partners/${id}/balance`, { seconds: 300 })
  for (const [day, name] of ['algebra', 'chess'].entries()) {
    const report = reporter(platform, id, `lesson-${day}`, START + day * 86_400_000)
    await report(0, BOTH, { external_id: name })
    for (const second of [250, 550]) await report(second, [], { external_id: name })
  }
  await platform.post(`/platform/partners/${id}/balance/top-ups`, { seconds: 7200, idempotency_key: 'invoice-17' })
}

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), click(page, name)])
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'utf8') }
}

const rowsOf = (page: Page, name: string) => page.getByRole('table', { name }).locator('tbody tr')

test('a school closes its month, and follows an entry to its lesson', async ({ page, service, partner }) => {
  needs('postgres')
  test.slow()
  await teach(service, partner)
  await addCookies(page, service, await memberCookie(service, partner.id))
  await page.goto('/settings')
  await page.getByLabel('Time zone', { exact: true }).selectOption('Asia/Yekaterinburg')
  await click(page, 'Set time zone')
  await expect(page.getByText('Saved')).toBeVisible()

  await page.getByRole('link', { name: 'Billing' }).click()
  await expect(rowsOf(page, 'sum')).toHaveText([
    /Opening balance0 min/,
    /\+Top-ups2 h 7,200 s/,
    /\+Adjustments5 min 300 s/,
    /−Charged for lessons5 min 300 s/,
    /=Closing balance so far2 h 7,200 s/,
  ])
  await expect(page.getByText(/webhooks say 10 minutes.* adds 1 min 40 s/)).toBeVisible()
  await expect(page.getByText('3 min 20 s was used at a zero balance')).toBeVisible()
  await expect(page.getByText('Lasts about 14 days')).toBeVisible()
  await expect(page.getByRole('application')).toHaveCount(2)
  const file = await download(page, 'Download CSV')
  expect(file.name).toMatch(new RegExp(`^statement-${partner.id}-\\d{4}-\\d\\d\\.csv$`))
  expect(file.text).toMatch(/\+05:00,chess,-50,0,250,200,/)

  await page.getByLabel('Kind of entry').selectOption('Lesson')
  await expect(rowsOf(page, 'Entries')).toHaveText([/chess.*3 min 20 s at zero.*−50 s/, /algebra.*−4 min 10 s/])
  await page.getByRole('searchbox').fill('chess ')
  await expect(rowsOf(page, 'Entries')).toHaveCount(1)
  await page.getByRole('link', { name: /chess/ }).click()
  await expect(page.getByRole('heading', { name: 'Why 5 minutes?' })).toBeVisible()

  await page.goto('/lessons?since=2020-01-14T00:00:00Z')
  await expect(rowsOf(page, 'Sessions')).toHaveText([/chess.*50 s3 min 20 s at zero/])
  await expect(page.getByText(/This list goes back to \w+ \d+, \d{4}/)).toBeVisible()

  await query(service.env.DATABASE_URL!, 'DELETE FROM lessons WHERE partner_id = $1', [partner.id])
  await auditInBothLanguages(page, '/billing', 'billing', () => expect(page.getByRole('application')).toHaveCount(2))
  await page.getByRole('link', { name: /chess/ }).click()
  await expect(page.getByText('The timeline is no longer kept')).toBeVisible()
  await expect(page.getByText('2020-01-14T09:04:10+00:00')).toBeVisible()
  await auditPage(page, 'session-erased')

  await page.goto('/billing?month=2025-12')
  await expect(page.getByRole('heading', { name: 'December 2025 Final' })).toBeVisible()
  await expect(page.getByText('No entries')).toBeVisible()
})

test('the operator refunds a session once, adjusts a balance, and exports the month', async ({
  page,
  service,
  partner,
}) => {
  test.slow()
  await teach(service, partner)
  await addCookies(page, service, await operatorCookie(service))
  await page.goto(`/admin/partners/${partner.id}`)
  const dialog = page.getByRole('dialog')
  const refund = () =>
    page
      .getByRole('row', { name: /^algebra/ })
      .getByRole('button', { name: 'Refund' })
      .click()
  const submit = () => dialog.getByLabel('Reason').press('Enter')

  await refund()
  await dialog.getByLabel('Seconds').fill('11')
  await submit()
  await expect(dialog.getByRole('alert')).toHaveText(['Enter at most 4 min 10 s.', 'Give a reason.'])
  await auditPage(page, 'refund')
  await dialog.getByLabel('Seconds').fill('10')
  await dialog.getByLabel('Reason').fill('The video froze')
  await page.route('**/adjustments', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await submit()
  await expect(dialog.getByRole('alert')).toHaveCount(1)
  await submit()
  await expect(rowsOf(page, 'Entries').first()).toHaveText(/Refundalgebra.*The video froze.*\+4 min 10 s/)
  await refund()
  await expect(dialog.getByText('refunded in full')).toBeVisible()
  await page.keyboard.press('Escape')

  await click(page, 'Adjust balance')
  await dialog.getByRole('radio', { name: 'Take time off' }).click()
  await dialog.getByLabel('Minutes').fill('1 000')
  await dialog.getByLabel('Reason').fill('Paid twice')
  await submit()
  await expect(dialog.getByRole('alert')).toBeVisible()
  await dialog.getByLabel('Minutes').fill('60')
  await submit()
  await expect(dialog).toBeHidden()
  expect((await partner.api.get('/balance')).balance_seconds).toBe(3850)
  await expect(page.getByText(/^Its ledger is erased too, with the entries of final months/)).toBeVisible()

  await page.getByRole('link', { name: 'Statements' }).click()
  await expect(page.getByRole('row', { name: partner.id })).toHaveText(/−50 min 50 s5 min1 h 4 min 10 s3 min 20 s$/)
  expect((await download(page, 'Download CSV')).text).toContain('UTC,false,0,7200,-3050,300,3850,2,500,200,0,10,10,0')
  await auditInBothLanguages(page, '/admin/statements', 'statements')
})
