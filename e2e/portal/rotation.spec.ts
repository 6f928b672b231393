import { auditInBothLanguages, expect, test } from '../support/browser'
import { verifiesWithStripe } from '../support/receiver'

test('a receiver that holds the old secret is warned of, and its overlap is lengthened and ended', async ({
  portal,
  partner,
  receiver,
}) => {
  // As with PHP's parse_str, only the last v1 counts.
  const secrets: Record<string, string> = {}
  receiver.respond(({ body, headers, path }, response) => {
    const last = `${headers['x-whiteboard-signature']}`.replace(/,v1=\w+(?=,)/, '')
    const fits = verifiesWithStripe({ body, headers: { 'x-whiteboard-signature': last } }, secrets[path]!)
    response.writeHead(fits ? 204 : 400).end()
  })
  const ids = []
  for (const path of ['/billing', '/crm', '/diary']) {
    const { id, secret } = await partner.api.post('/endpoints', { url: new URL(path, receiver.url).href })
    secrets[path] = secret
    await partner.api.post(`/endpoints/${id}/rotate-secret`)
    ids.push(id)
  }
  await partner.publish()
  const warnings = portal.getByRole('status').filter({ hasText: 'Your server still uses the old secret' })
  await portal.goto('/deliveries')
  await expect(warnings).toHaveCount(3)

  await test.step("banners leave a phone's first screen to the page", async () => {
    const wide = portal.viewportSize()!
    await portal.setViewportSize({ width: 375, height: 600 })
    await expect(warnings).toHaveCount(0)
    await expect(portal.getByRole('heading', { name: 'Deliveries' })).toBeInViewport()
    await portal.getByRole('button', { name: '3 problems need your attention' }).click()
    await expect(warnings).toHaveCount(3)
    await portal.setViewportSize(wide)
  })

  await warnings.first().getByRole('link', { name: 'Finish the rotation' }).click()
  await portal.waitForURL(`/endpoints/${ids[0]}`)
  await auditInBothLanguages(portal, portal.url(), 'old-secret')
  const card = portal.locator('section').filter({ has: portal.getByRole('heading', { name: 'Signing secret' }) })
  await expect(card).toContainText('Your server still uses the old secret')
  await card.getByRole('button', { name: 'Lengthen' }).click()
  await portal.getByRole('button', { name: 'Lengthen the overlap' }).click()
  await expect(portal.getByRole('dialog')).toBeHidden()
  const { previous_secret_expires_at: end } = await partner.api.get(`/endpoints/${ids[0]}`)
  expect(Math.round((Date.parse(end) - Date.now()) / 86_400_000)).toBe(7)

  await card.getByRole('button', { name: 'End now' }).click()
  await expect(portal.getByRole('dialog')).toContainText('only with the old secret')
  await portal.getByRole('button', { name: 'End the overlap' }).click()
  await expect(card).not.toContainText('previous secret')

  await test.step('the focus stays in the card when its button vanishes', async () => {
    await portal.goto(`/endpoints/${ids[1]}`)
    await card.getByRole('button', { name: 'Lengthen' }).focus()
    await partner.api.put(`/endpoints/${ids[1]}/overlap`, { overlap_seconds: 0 })
    await expect(card).toBeFocused()
  })
})

test("a phone's first load takes no fonts, and charts only where there are some", async ({
  portal,
  browser,
  baseURL,
}) => {
  const phone = await browser.newContext({
    baseURL,
    isMobile: true,
    hasTouch: true,
    storageState: await portal.context().storageState(),
  })
  const page = await phone.newPage()
  const files: Promise<string>[] = []
  page.on('response', (response) => {
    if (/\.(js|woff2)$/.test(response.url())) files.push(response.text().then((text) => response.url() + text))
  })
  for (const path of ['/billing', '/reference']) {
    await page.goto(path, { waitUntil: 'networkidle' })
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
    expect(
      (await Promise.all(files)).flatMap(
        (file) => /^\S+\.woff2|recharts-wrapper|ShikiError|ZodError/.exec(file)?.[0] ?? [],
      ),
    ).toEqual([])
  }
  await page.getByText('/endpoints', { exact: true }).last().click()
  await expect(page.locator('details[open] pre span[style]').first()).toBeVisible()
  await phone.close()
})
