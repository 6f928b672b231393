import { chromium, type FullConfig } from '@playwright/test'

/** For every window, Chromium loads its address bar's menus as web pages, which takes more CPU than our own. */
const UNUSED_FEATURES = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup']

/** Leaves the switch that turns them off for the workers. Only the last one counts, so it repeats Playwright's own. */
export default async function trimBrowser({ projects }: FullConfig) {
  const browser = await chromium.launchServer({ ...projects[0]!.use.launchOptions, host: '127.0.0.1' })
  const given = browser.process().spawnargs.find((word) => word.startsWith('--disable-features='))
  await browser.close()
  process.env.TEST_BROWSER_FEATURES = [given, ...UNUSED_FEATURES].join()
}
