import { parseCookie } from 'cookie'
import { auditInBothLanguages, auditPage, expect, test } from '../support/browser'
import { verifiesWithStripe } from '../support/receiver'
import { operatorCookie } from '../support/sign-in'

// Settings that no other file has give a service with no other endpoints.
test.use({ settings: { RETRY_SCHEDULE: '12h' } })

const SECRET = 'the-deployed-secret'

test('the operator checks every imported endpoint, and then the rest', async ({ page, service, receiver }) => {
  const school = (id: string, name: string, secret = SECRET) => ({
    id,
    name,
    endpoints: [{ url: `${receiver.url}/${id}`, secret, paused: true }],
  })
  const partners = [
    school('good', 'Лицей № 2'),
    school('wrong', 'Академия <b>точных наук</b>', 'a-secret-from-last-year'),
    school('open', 'Гимназия'),
    school('down', 'Школа языков'),
  ]
  await service.platform.post('/platform/import', { partners })
  const cookies = Object.entries(parseCookie((await operatorCookie(service)).cookie, { decode: String }))
  await page.context().addCookies(cookies.map(([name, value = '']) => ({ name, value, url: service.url })))

  const statuses: Record<string, number | undefined> = { '/hook/open': 204, '/hook/down': 502 }
  let release = () => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  receiver.respond(async (request, response) => {
    await released
    response.writeHead(statuses[request.path] ?? (verifiesWithStripe(request, SECRET) ? 204 : 400)).end()
  })

  const status = page.locator('main p[role=status]')
  async function start(button: string) {
    await page.getByRole('button', { name: button }).click()
    await page.getByRole('button', { name: 'Start the check' }).click()
  }
  await page.goto('/admin')
  await page.getByRole('link', { name: 'Endpoint check' }).click()
  await expect(status).toHaveText('No endpoint has been checked yet.')
  await start('Check every endpoint')
  await expect(status).toHaveText('Checked 0 of 4')
  release()
  await expect(status).toHaveText('1 of 4 endpoints accepts our signature.')
  const rows = page.locator('tbody tr')
  await expect(rows).toContainText([/<b>точных.*Refuses/, /языков.*Unclear.*502/, /Accepts anything/, /Лицей.*Accepts/])
  await auditInBothLanguages(page, '/admin/checks')

  await page.getByRole('radio', { name: 'Unclear · 1' }).click()
  await expect(page).toHaveURL(/verdict=unclear/)
  await expect(rows).toContainText(['Школа языков'])
  await expect(rows).toHaveCount(1)

  delete statuses['/hook/down']
  receiver.requests.length = 0
  await start('Check the rest')
  await expect(status).toHaveText('2 of 4 endpoints accept our signature.')
  expect(receiver.requests.map(({ path }) => path)).not.toContain('/hook/good')
  await expect(rows).toHaveCount(0)

  receiver.respond(() => {})
  await start('Check every endpoint')
  await expect(status).toHaveText('Checked 0 of 4')
  await auditPage(page, 'admin-checks-running')
  await page.getByRole('button', { name: 'Stop' }).click()
  await expect(page.getByRole('button', { name: 'Check every endpoint' })).toBeVisible()
})
