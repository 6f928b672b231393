import type { Page } from '@playwright/test'
import { expect, test as base } from '../support/browser'
import { type Mailpit, startMailpit } from '../support/mailpit'
import type { Env, Service } from '../support/service'
import { PASSWORD } from '../support/sign-in'

/** The portal's fixtures, with a service that mails through Mailpit and gives up after two quick attempts. */
export const test = base.extend<object, { mailpit: Mailpit; settings: Env }>({
  mailpit: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const mailpit = await startMailpit()
      await provide(mailpit)
      await mailpit.remove()
    },
    { scope: 'worker' },
  ],
  settings: [({ mailpit }, provide) => provide({ ...mailpit.env, RETRY_SCHEDULE: '100ms' }), { scope: 'worker' }],
})

export const click = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click()

/** By keyboard alone, from the first field on. */
export async function signIn(page: Page, email: string, password = PASSWORD) {
  await expect(page.getByRole('button', { name: 'Sign in' })).toBeEnabled()
  await page.getByLabel('Email').fill(email)
  await page.keyboard.press('Tab')
  await page.keyboard.press('ControlOrMeta+A')
  await page.keyboard.insertText(password)
  await page.keyboard.press('Enter')
}

export async function addCookies(page: Page, { url }: Service, { cookie }: { cookie: string }) {
  const pairs = cookie.split('; ').map((pair) => pair.split('=') as [string, string])
  await page.context().addCookies(pairs.map(([name, value]) => ({ name, value, url })))
}
