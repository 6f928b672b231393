import { auditInBothLanguages, auditPage, expect, needs, openPortal } from '../support/browser'
import { linkIn } from '../support/mailpit'
import { startService } from '../support/service'
import { memberCookie } from '../support/sign-in'
import { freePort } from '../support/wait'
import { startNginx } from '../support/web-servers'
import { click, signIn, test } from './with-mail'

needs('mailpit')

test('a portal link outlasts a scanner that runs scripts, and then works once', async ({ page, service, partner }) => {
  const { url } = await service.platform.post(`/platform/partners/${partner.id}/portal-links`)
  const sent: string[] = []
  page.on('request', (each) => sent.push(each.url().split('#')[0]!, each.headers().referer ?? ''))
  await page.goto('/sign-in')
  await auditInBothLanguages(page, url, 'link-portal', async () => {
    await page.reload()
    await expect(page.getByText('Школа № 1')).toBeVisible()
  })

  await page.goto(`${url}).`)
  // Changing the language reloads the page's data, and must not lose the token.
  await page.getByRole('radio', { name: 'Русский' }).click()
  await expect(page.getByRole('button', { name: 'Открыть кабинет' })).toBeVisible()
  await page.getByRole('radio', { name: 'English' }).click()
  await click(page, 'Open the portal')
  await expect(page).toHaveURL(`${service.url}/`)
  await expect(page.getByText('Signed in by a link')).toBeVisible()
  expect(sent.join()).not.toContain(new URL(url).hash.slice(1))

  await auditInBothLanguages(page, url, 'link-spent', () => page.reload())
  await expect(page.getByRole('heading', { name: 'This link no longer works' })).toBeVisible()
})

test('a deep link survives signing in, on either name of the host', async ({ page, service, partner }) => {
  const email = `${partner.id}@school.test`
  await memberCookie(service, partner.id, email)
  for (const origin of [service.url, service.url.replace('127.0.0.1', 'localhost')]) {
    const deepLink = `${origin}/deliveries?status=pending&q=a%2Fb`
    await page.goto(deepLink)
    await signIn(page, email, 'not the password')
    await expect(page.getByText('The email or the password is wrong.')).toBeVisible()
    await signIn(page, email)
    await expect(page).toHaveURL(deepLink)
    await click(page, 'Sign out')
    await expect(page).toHaveURL(`${origin}/sign-in`)
  }

  await page.goto('/sign-in?next=//localhost:1/')
  await signIn(page, email)
  await expect(page).toHaveURL(`${service.url}/`)
  await page.route('**/api/auth/signout', (route) => route.fulfill({ status: 503, json: { code: 'unavailable' } }))
  await expect(page.getByRole('heading', { name: 'Set up webhooks' })).toBeVisible()
  await click(page, 'Sign out')
  await expect(page.getByText('You are still signed in')).toBeVisible()
  await page.goto('/admin')
  await expect(page.getByRole('heading', { name: 'Operators only' })).toBeVisible()
  await auditPage(page, 'operators-only')
  await page.getByRole('link', { name: 'Go to the portal' }).click()
  await expect(page).toHaveURL(`${service.url}/`)
})

test('an invitation in Russian opens in Russian, and mail follows a later switch', async ({
  page,
  service,
  partner,
  mailpit,
}) => {
  const email = `${partner.id}@school.test`
  await service.platform.post(`/platform/partners/${partner.id}/invitations`, { email, language: 'ru' })
  await page.goto(linkIn(await mailpit.waitForMail(email)))
  await page.getByLabel('Новый пароль').fill('a new password')
  await click(page, 'Присоединиться')
  await expect(page).toHaveURL(`${service.url}/`)
  const subjectOfReset = async (number: number) => {
    await service.platform.post('/password-resets', { email })
    return (await mailpit.waitForMail(email, number)).Subject
  }
  expect(await subjectOfReset(2)).toContain('Сброс пароля')
  const stored = page.waitForResponse('**/account/language')
  await page.getByRole('radio', { name: 'English' }).click()
  await stored
  expect(await subjectOfReset(3)).toContain('Reset your')
})

test('a forgotten password is reset by mail', async ({ page, service, partner, mailpit }) => {
  const email = `${partner.id}@school.test`
  await memberCookie(service, partner.id, email)
  await page.goto('/')
  await auditInBothLanguages(page, '/sign-in')
  await auditInBothLanguages(page, '/forgot-password')
  await page.goto('/sign-in')
  await page.getByRole('link', { name: 'Forgot your password?' }).click()
  await expect(page.getByRole('heading', { name: 'Reset your password' })).toBeVisible()
  await page.getByLabel('Email').fill(email)
  await click(page, 'Send the link')
  await expect(page.getByText('a link is on its way')).toBeVisible()

  await page.goto(linkIn(await mailpit.waitForMail(email, 2)))
  await page.getByLabel('New password').fill('a new password')
  await expect(page.getByText('withdraws any invitations of yours')).toBeVisible()
  await auditPage(page, 'link-reset')
  await click(page, 'Save and sign in')
  expect((await mailpit.waitForMail(email, 3)).Subject).toContain('Your password was changed')
  await click(page, 'Sign out')
  await signIn(page, email, 'a new password')
  await expect(page).toHaveURL(`${service.url}/`)
})

test.describe('behind nginx with TLS', () => {
  needs('nginx')
  test.use({ ignoreHTTPSErrors: true })

  test('cookies are secure, and another instance on the host leaves them alone', async ({ page, service, partner }) => {
    const [port, proxyPort] = [await freePort(), await freePort()]
    const PUBLIC_URL = `https://127.0.0.1:${proxyPort}`
    const behind = await startService({ env: { PORT: String(port), PUBLIC_URL, SECRET_KEY: 'another key '.repeat(4) } })
    // By default it sends a Host of its own and no X-Forwarded header.
    const proxy = await startNginx({ port: proxyPort, server: `location / { proxy_pass ${behind.url}; }` })
    try {
      await memberCookie(behind, (await behind.addPartner()).id, 'dev@school.test')
      await page.goto(`${PUBLIC_URL}/forgot-password`)
      await expect(page.getByText('This service sends no mail.')).toBeVisible()
      await page.goto(`${PUBLIC_URL}/settings`)
      await signIn(page, 'dev@school.test')
      await expect(page).toHaveURL(`${PUBLIC_URL}/settings`)
      expect(await page.context().cookies()).toContainEqual(
        expect.objectContaining({ name: '__Host-whiteboard.session', secure: true, httpOnly: true, sameSite: 'Lax' }),
      )

      await openPortal(page, service, partner.id)
      await page.goto(`${PUBLIC_URL}/settings`)
      await expect(page.getByRole('table', { name: 'API keys' })).toBeVisible()
      await click(page, 'Create key')
      await page.getByRole('dialog').getByRole('button', { name: 'Create key' }).click()
      await expect(page.getByText('Copy the key now.')).toBeVisible()
      await page.goto('about:blank')
    } finally {
      await proxy.stop()
      await behind.remove()
    }
  })
})

test('the sign-in of another instance on the host only asks to sign in again', async ({ page, service, partner }) => {
  const other = await startService({ env: { SECRET_KEY: 'another key '.repeat(4) } })
  try {
    await openPortal(page, other, (await other.addPartner()).id)
    await page.goto('/settings')
    await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible()
    await openPortal(page, service, partner.id)
  } finally {
    await other.remove()
  }
})
