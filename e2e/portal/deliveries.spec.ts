import type { Page } from '@playwright/test'
import { issueAuthority, issueCertificate } from '@/bin/demo/issue-certificates'
import type { TestPartner } from '../support/api'
import { auditInBothLanguages, auditPage, expect, openPortal, test } from '../support/browser'
import { startReceiver } from '../support/receiver'
import { answering } from '../support/receiver-answers'

const rows = (page: Page) => page.locator('tbody tr')
const latestAttempt = (page: Page) => page.locator('details[open]')

/** Sends a test to this URL, and opens its delivery. */
async function openDelivery(page: Page, partner: TestPartner, url: string) {
  await partner.api.put('/webhook', { url })
  const event = await partner.api.post('/webhook/test')
  const { data } = await partner.api.get(`/deliveries?event_id=${event.id}`)
  await page.goto(`/deliveries/${data[0].id}`)
  await expect(page.getByText('Attempt 2')).toBeVisible()
}

test('an outage shows a banner and advice, and recovery sends what was missed', async ({
  portal,
  partner,
  receiver,
}) => {
  // It is older than the endpoint, so a recovery leaves it out unless asked.
  await partner.publish()
  await partner.api.put('/webhook', { url: receiver.url })
  await partner.publish()
  await portal.goto('/deliveries')
  await expect(rows(portal)).toHaveText([/Delivered/])

  receiver.respond(answering(502, '<h1>502 Bad Gateway</h1>'))
  const missed: { id: number }[] = await partner.publishMany(3)
  await expect.poll(() => receiver.requests.length).toBe(7)
  await expect(rows(portal)).toHaveText([/Retrying502/, /Retrying502/, /Retrying502/, /Delivered/])
  await expect(portal.getByText('An endpoint is failing')).toBeVisible()
  await portal.getByRole('link', { name: 'See why' }).click()
  await expect(portal.getByText('The application behind your web server is not answering')).toBeVisible()

  const held: (() => void)[] = []
  receiver.respond((_request, response) => held.push(() => response.writeHead(204).end()))
  await portal.getByRole('button', { name: 'Recover events' }).click()
  await expect(portal.getByText('3 events have not been delivered since then.')).toBeVisible()
  await portal.getByRole('button', { name: 'Send 3 events' }).click()
  await expect.poll(() => held.length).toBe(3)
  held.pop()?.()
  await expect(portal.getByText('Delivered 1 of 3')).toBeVisible()
  for (const answer of held) answer()
  await expect(portal.getByText('Every missed event has been delivered.')).toBeVisible()
  expect(new Set(receiver.requests.slice(7).map(({ event }) => event.id))).toEqual(new Set(missed.map(({ id }) => id)))
  await auditPage(portal, 'recovered')

  await portal.getByRole('link', { name: 'All deliveries' }).click()
  await expect(rows(portal)).toHaveText(Array(4).fill(/Delivered204/))
  await expect(portal.getByText('An endpoint is failing')).toBeHidden()
})

test("an answer's body stays text, and the advice names the fix", async ({ portal, partner, receiver }) => {
  const markup = '<script>document.title = "ran"</script><img src="x"><b>Ошибка</b>'
  receiver.respond(answering(500, markup, { 'content-type': 'text/html; charset=utf-8' }))
  await openDelivery(portal, partner, receiver.url)
  await expect(latestAttempt(portal).getByRole('group', { name: 'Response body' })).toHaveText(markup)
  await expect(portal.locator('main script, main img')).toHaveCount(0)
  await expect(portal.getByText(/^Next attempt in (1 hour|\d\d minutes)/)).toBeVisible()

  const toSlash = answering(301, 'Moved in 1 step', { location: '/hook/', 'set-cookie': 'id=hidden' })
  receiver.respond((request, response) => (request.path === '/hook/' ? answering(204) : toSlash)(request, response))
  const { id } = await partner.api.get('/webhook')
  await partner.api.patch(`/endpoints/${id}`, { headers: { 'X-Tenant': '1' } })
  await openDelivery(portal, partner, receiver.url.replace('://', '://hook:pa55word@'))
  await expect(latestAttempt(portal)).toContainText(`Change the endpoint’s URL to ${receiver.url}/`)
  await expect(latestAttempt(portal)).toContainText('Location/hook/')
  await expect(latestAttempt(portal)).toContainText(/set-cookie: id=\*{4}.*Moved in 1 step/s)
  await expect(latestAttempt(portal).getByRole('list', { name: 'Stages' })).toContainText('Answer(failed)')
  await auditInBothLanguages(portal, new URL(portal.url()).pathname)
  await portal.getByRole('button', { name: 'Use this URL' }).click()
  await expect(latestAttempt(portal)).toContainText('URL has been changed since')
  await portal.getByRole('button', { name: 'Copy as curl' }).click()
  await expect.poll(() => portal.evaluate(() => navigator.clipboard.readText())).toContain(`'${receiver.url}/'`)
  await portal.getByRole('button', { name: 'Retry now' }).click()
  await expect(latestAttempt(portal)).toContainText(/Attempt 3.*204/)
  expect(receiver.requests.at(-1)?.headers.authorization).toBe(`Basic ${btoa('hook:pa55word')}`)

  receiver.respond(answering(403, '<h1>Forbidden <span>(403)</span></h1><p>CSRF verification failed.</p>'))
  await openDelivery(portal, partner, receiver.url)
  await expect(latestAttempt(portal)).toContainText('@csrf_exempt')

  receiver.respond((_request, response) => {
    receiver.respond()
    response.destroy()
  })
  await portal.getByRole('button', { name: 'Retry now' }).click()
  await expect(latestAttempt(portal)).toContainText(/Attempt 3.*204.*2 requests.*turned out to be closed/)
  await portal.getByRole('radio', { name: 'As sent' }).click()
  await expect(portal.getByRole('group', { name: 'Body', exact: true })).toHaveText(
    String(receiver.requests.at(-1)?.body),
  )
  await portal.getByRole('button', { name: 'Copy as curl' }).click()
  await expect
    .poll(() => portal.evaluate(() => navigator.clipboard.readText()))
    .toContain(`body='${receiver.requests.at(-1)?.body}'`)
})

test('the advice says which fault a certificate has', async ({ portal, partner }) => {
  const authority = await issueAuthority('Portal test root')
  const intermediate = await issueAuthority('Portal test intermediate', authority)
  const faults = [
    [await issueCertificate(intermediate, ['localhost']), /intermediate certificate is missing.*fullchain\.pem/],
    [await issueCertificate(authority, ['localhost'], new Date(Date.now() - 3_600_000)), /has expired.*certbot renew/],
  ] as const
  for (const [identity, advice] of faults) {
    const receiver = await startReceiver(undefined, identity)
    await openDelivery(portal, partner, receiver.url).finally(receiver.close)
    await expect(latestAttempt(portal)).toContainText(advice)
    await expect(latestAttempt(portal)).toContainText(/TLS handshake\(failed\).*Requestnot reached/)
    expect(receiver.requests).toEqual([])
  }
})

test('the log pages, searches, and keeps its filters in the URL', async ({ portal, partner, receiver }) => {
  await partner.api.put('/webhook', { url: receiver.url })
  const wanted = await partner.publish({ external_id: 'физика 7/б&?' })
  await partner.publishMany(60)
  await portal.goto('/deliveries')
  await expect(rows(portal)).toHaveCount(50)
  await portal.getByRole('button', { name: 'Show more' }).click()
  await expect(rows(portal)).toHaveCount(61)

  await portal.getByRole('searchbox').fill(' физика 7/б&? ')
  await expect(rows(portal)).toHaveText([/физика 7\/б&\?/])
  await portal.getByLabel('Status', { exact: true }).selectOption('undelivered')
  await expect(portal).toHaveURL(/status=undelivered/)
  await portal.reload()
  await expect(portal.getByText('Nothing matches')).toBeVisible()
  await expect(portal.getByRole('searchbox')).toHaveValue(' физика 7/б&? ')

  await portal.getByRole('button', { name: 'Clear filters' }).click()
  await portal.getByRole('searchbox').fill('ЗИКА 7')
  await expect(rows(portal)).toHaveText([/физика/])
  await expect(portal).toHaveURL(/q=/)
  await rows(portal).getByRole('link').click()
  await expect(portal).toHaveURL(/deliveries\/\d/)
  const link = portal.url()
  await portal.getByRole('main').getByRole('link', { name: 'Deliveries', exact: true }).click()
  await expect(portal.getByRole('searchbox')).toHaveValue('ЗИКА 7')
  await portal.getByRole('searchbox').fill('lesson')
  await expect(rows(portal)).toHaveCount(50)
  await portal.getByRole('searchbox').fill(link)
  await expect(rows(portal)).toHaveText([/физика/])
  await portal.getByRole('searchbox').fill(String(wanted.id))
  await expect(rows(portal)).toHaveText([/физика/])
  const time = rows(portal).locator('time').last()
  const moment = new Date((await time.getAttribute('datetime'))!)
  await expect(time).toContainText(new Date(moment.getTime() + 3 * 3_600_000).toISOString().slice(11, 19))
  await expect(time).toHaveAttribute('title', new RegExp(`${moment.toISOString().slice(11, 19)} UTC$`))

  await portal.getByRole('button', { name: 'More filters' }).click()
  await portal.getByLabel('Until').fill('2020-01-01')
  await expect(portal).toHaveURL(/until=2019-12-31T21:00/)
  await portal.getByLabel('Time of day').last().fill('03:00')
  await expect(portal).toHaveURL(/until=2020-01-01T00:00/)
  await expect(portal.getByText('Nothing matches')).toBeVisible()
})

test('a failed request, a switched partner or an expired cookie never reads as "no deliveries"', async ({
  portal,
  context,
  service,
}) => {
  const empty = portal.getByText('No deliveries yet')
  await portal.route('**/api/v1/deliveries*', (route) => route.fulfill({ status: 502, body: '<h1>Bad Gateway</h1>' }))
  await portal.goto('/deliveries')
  await expect(portal.getByText('The service did not answer.')).toBeVisible()
  await expect(empty).toBeHidden()
  await portal.unrouteAll()
  await expect(empty).toBeVisible()

  await portal.route('**/api/v1/deliveries*', (route) => route.abort())
  await expect(portal.getByText('The service did not answer.')).toBeVisible()
  await expect(empty).toBeHidden()
  await portal.unrouteAll()

  const otherTab = await context.newPage()
  await openPortal(otherTab, service, (await service.addPartner()).id)
  await otherTab.close()
  await expect(portal.getByText('This partner is no longer open here')).toBeVisible()
  await expect(empty).toBeHidden()
  await portal.getByRole('button', { name: 'Reload the page' }).click()
  await expect(empty).toBeVisible()

  await context.clearCookies()
  await expect(portal.getByText('Your sign-in has ended.')).toBeVisible()
  await expect(empty).toBeHidden()
  await portal.getByRole('link', { name: 'Sign in' }).click()
  await expect(portal).toHaveURL(/\/sign-in\?next=%2Fdeliveries/)
})
