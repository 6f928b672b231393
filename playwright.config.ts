import { defineConfig } from '@playwright/test'
import { findProgram } from './e2e/set-up/needed-programs'

const { TEST_BROWSER_FEATURES } = process.env

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  globalSetup: ['./e2e/support/global-setup.ts', './e2e/set-up/trim-browser.ts'],
  workers: 2,
  forbidOnly: true,
  reporter: [['list'], ['./e2e/set-up/playwright-reporter.ts']],
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    locale: 'en-US',
    // Neither UTC nor the service's zone, so that a time shown in the wrong one is seen.
    timezoneId: 'Europe/Moscow',
    viewport: { width: 1360, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: findProgram('chromium'),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        ...(TEST_BROWSER_FEATURES ? [TEST_BROWSER_FEATURES] : []),
        // The browser can reach loopback and nothing else.
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
      ],
    },
  },
})
