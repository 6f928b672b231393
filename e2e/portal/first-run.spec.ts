import { EventEmitter, once } from 'node:events'
import type { Locator, Page } from '@playwright/test'
import { expect, openPortal, test } from '../support/browser'
import { verifiesWithStripe } from '../support/receiver'
import { verifying } from '../support/receiver-answers'

const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText())
const ticks = (page: Page) => page.getByText('Done', { exact: true })

test('a URL, the secret and a test, whose attempts appear with no reload', async ({
  page: portal,
  service,
  partner,
  receiver,
}) => {
  await openPortal(portal, service, partner.id)
  let loads = 0
  portal.on('request', (request) => (loads += Number(request.isNavigationRequest())))
  await expect(portal.getByRole('heading', { name: 'Set up webhooks' })).toBeVisible()

  await portal.getByLabel('Endpoint URL').fill('http://localhost:8000/hook')
  await portal.getByRole('button', { name: 'Save' }).click()
  await expect(portal.getByLabel('Endpoint URL')).toHaveAccessibleDescription(/whiteboard listen/)
  await expect(ticks(portal)).toHaveCount(0)

  await portal.getByLabel('Endpoint URL').fill(` HTTPS://LOCALHOST:${receiver.port}/вебхук `)
  await portal.getByRole('button', { name: 'Save' }).click()
  await expect(portal.getByLabel('Endpoint URL')).toHaveValue(`https://localhost:${receiver.port}/вебхук`)
  await expect(ticks(portal)).toHaveCount(1)

  await portal.getByRole('radio', { name: 'PHP' }).click()
  await portal.getByRole('button', { name: 'Copy: webhook.php' }).click()
  await expect.poll(() => clipboard(portal)).toMatch(/^<\?php[^]*hash_hmac/)
  await portal.getByRole('button', { name: 'Copy: Signing secret' }).click()
  await expect(ticks(portal)).toHaveCount(2)
  const secret = await clipboard(portal)

  // The first attempt meets a wrong secret, and the second waits until the page has shown the first.
  const signal = new EventEmitter()
  const shown = once(signal, 'shown')
  receiver.respond((request, response) => {
    if (receiver.requests.length === 1) verifying('whsec_other')(request, response)
    else void shown.then(() => verifying(secret)(request, response))
  })
  await portal.getByRole('button', { name: 'Send test event' }).click()
  await expect(portal.getByText('Your server refused the request with 400')).toBeVisible()
  signal.emit('shown')
  await expect(portal.getByRole('list', { name: 'Attempts' }).locator('summary')).toHaveText([
    /Attempt 2.*204/,
    /Attempt 1.*400/,
  ])
  await expect(ticks(portal)).toHaveCount(3)
  expect(receiver.requests.map((request) => [request.event.type, verifiesWithStripe(request, secret)])).toEqual([
    ['webhook.test', true],
    ['webhook.test', true],
  ])

  await expect(portal.getByRole('heading', { name: 'Check my endpoint' })).toBeVisible()
  await portal.getByRole('button', { name: 'Go to the overview' }).click()
  await expect(portal.getByRole('row', { name: `localhost:${receiver.port}/вебхук Healthy` })).toBeVisible()
  await expect(portal.getByRole('definition')).toContainText(['1', '1', '50%'])
  expect(loads).toBe(0)
  await portal.reload()
  await expect(portal.getByRole('heading', { name: 'Overview' })).toBeVisible()
})

test('with no endpoint, the test event goes to the feed that `whiteboard listen` reads', async ({
  portal,
  partner,
  service,
}) => {
  await portal.goto('/')
  await portal.getByText('No public address yet?').click()
  await expect(portal.getByText('whiteboard listen --forward-to')).toBeVisible()
  await expect(portal.getByRole('main')).toContainText(`WB_API_URL="${service.url}"`)
  await portal.getByRole('button', { name: 'Send test event' }).click()
  const notice = portal.getByText('is in your feed')
  await expect(notice).toBeVisible()
  const { data } = await partner.api.get('/events')
  expect(data).toMatchObject([{ type: 'webhook.test' }])
  await expect(notice).toContainText(String(data[0].id))
})

test('the keyboard alone sets up, reads the log and deletes', async ({ portal, receiver, partner }) => {
  async function tabTo(target: Locator) {
    await expect(target).toBeVisible()
    for (let presses = 0; presses < 60; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) break
      await portal.keyboard.press('Tab')
    }
    await expect(target).toBeFocused()
  }
  async function press(role: 'button' | 'link', name: string | RegExp) {
    await tabTo(portal.getByRole(role, { name, exact: true }))
    await portal.keyboard.press('Enter')
  }

  await portal.goto('/')
  await tabTo(portal.getByLabel('Endpoint URL'))
  await portal.keyboard.type(`${receiver.url}\n`)
  await expect(ticks(portal)).toHaveCount(1)
  await press('button', 'Send test event')
  await expect(ticks(portal)).toHaveCount(3)

  // Another URL has received nothing yet.
  await tabTo(portal.getByLabel('Endpoint URL'))
  await portal.keyboard.type(`${receiver.url}/new\n`)
  await expect(portal.getByText('Your server is receiving events')).toBeHidden()

  await press('link', 'Deliveries')
  await press('link', 'webhook.test')
  await press('button', 'Resend')
  await expect(portal.getByText('Attempt 2')).toBeVisible()

  await press('link', /^localhost/)
  await press('button', 'Edit')
  await expect(portal.getByLabel('Endpoint URL')).toBeFocused()
  await portal.keyboard.press('Escape')
  await expect(portal.getByRole('button', { name: 'Edit' })).toBeFocused()
  await press('button', 'Delete')
  await press('button', 'Delete endpoint')
  await expect(portal.getByText('No endpoints yet')).toBeVisible()
  expect((await partner.api.get('/endpoints')).data).toEqual([])
})
