import { test as base, expect, type Page } from '@playwright/test'
import { parseCookie } from 'cookie'
import { findProgram, type ProgramName } from '../set-up/needed-programs'
import { maySkip, sayMissing } from '../set-up/skipped-tests'
import type { TestPartner } from './api'
import { type Receiver, startReceiver } from './receiver'
import { type Env, type Service, startService } from './service'
import { partnerCookie } from './sign-in'

export { auditInBothLanguages, auditPage } from './audit-page'
export { expect }

/** Skips the file, group or test in which it is called if the program is missing, except in CI. */
export const needs = (name: ProgramName) => base.skip(maySkip && !findProgram(name), sayMissing(name))

/** Opens a fresh portal link, as someone whom the platform has sent here. */
export async function openPortal(page: Page, service: Service, partnerId: string) {
  const { url } = await service.platform.post(`/platform/partners/${partnerId}/portal-links`)
  await page.goto(url)
  await page.getByRole('main').getByRole('button').click()
  await page.waitForURL(`${service.url}/`)
}

interface WorkerFixtures {
  /** The service's settings. Files that `test.use` the same ones share one service. */
  settings: Env
  service: Service
}

interface TestFixtures {
  partner: TestPartner
  receiver: Receiver
  /** `page`, still blank, with the cookie that a portal link of `partner` gives. */
  portal: Page
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  // Two attempts at once, and then a delivery stays put for the test to look at.
  settings: [{ RETRY_SCHEDULE: '200ms,1h' }, { scope: 'worker', option: true }],

  service: [
    async ({ settings }, use) => {
      const service = await startService({ env: settings })
      await use(service)
      await service.remove()
    },
    { scope: 'worker', timeout: 120_000 },
  ],

  baseURL: ({ service }, use) => use(service.url),

  partner: async ({ service }, use) => use(await service.addPartner()),

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  receiver: async ({}, use) => {
    const receiver = await startReceiver()
    await use(receiver)
    await receiver.close()
  },

  // Any uncaught error, console error or Content-Security-Policy refusal fails the test.
  context: async ({ context }, use) => {
    const errors: string[] = []
    context.on('weberror', (error) => errors.push(String(error.error().stack)))
    context.on('console', (message) => {
      const { url } = message.location()
      // Chromium logs every refused request too, which for an API call or a page is the test's own business.
      const refusal = message.text().startsWith('Failed to load resource') && !url.includes('/_next/')
      if (message.type() === 'error' && !refusal) errors.push(`${message.text()} (${url})`)
    })
    await use(context)
    expect(errors, "the browser's errors").toEqual([])
  },

  portal: async ({ page, service, partner }, use) => {
    const cookies = Object.entries(parseCookie((await partnerCookie(service, partner.id)).cookie, { decode: String }))
    await page.context().addCookies(cookies.map(([name, value = '']) => ({ name, value, url: service.url })))
    await use(page)
  },
})
