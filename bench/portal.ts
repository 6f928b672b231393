import { chromium, type Browser } from '@playwright/test'
import { BOTH, reporter } from '@/e2e/support/lessons'
import { memberCookie, operatorCookie } from '@/e2e/support/sign-in'
import { waitFor } from '@/e2e/support/wait'
import config from '@/playwright.config'
import { now, report, whole } from './figures'
import { withRig, type Rig } from './start-rig'

const PHONE = { viewport: { width: 375, height: 740 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true }
/** Slow 4G: a round trip of 150 ms, 1.6 Mbit/s down and 750 kbit/s up. */
const NETWORK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 }
const CPU_SLOWDOWN = 4
/** Charts and colours come after the content. A page is whole once it has asked for nothing for this long. */
const QUIET_MS = 1000
const MOST_KB = 350
const MOST_TIMES_FLOOR = 2

/** Notes when the page last came to have its heading and no placeholder. */
const WATCH = `new MutationObserver(() => {
  const whole = document.querySelector('h1') && !document.querySelector('[aria-busy=true]')
  window.contentAt = whole ? window.contentAt ?? performance.now() : undefined
}).observe(document, { childList: true, subtree: true })`

const READ = `({
  paintAt: performance.getEntriesByName('first-contentful-paint')[0].startTime,
  contentAt: window.contentAt,
  files: [...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')].map(
    ({ name, startTime, responseEnd, transferSize }) => ({ name, startTime, responseEnd, transferSize })),
})`

interface Timeline {
  paintAt: number
  contentAt: number
  files: { name: string; startTime: number; responseEnd: number; transferSize: number }[]
}

/** Each page, with the cookie that opens it. The partner has deliveries, a lesson and a balance. */
async function preparePages({ service, sink, addPartners, publishBatches }: Rig) {
  const { id, api, endpointId } = (await addPartners(1))[0]!
  await service.platform.put(`/platform/partners/${id}/balance`, { seconds: 360_000 })
  await publishBatches([id], 200)
  await sink.take(200)
  const lesson = reporter(service.platform, id, 'lesson-1', Date.now() - 1_000_000)
  for (const [second, people] of [BOTH, BOTH, [], BOTH].entries()) await lesson(second < 3 ? second * 60 : 990, people)
  const first = async (list: string) => (await waitFor(list, async () => (await api.get(list)).data[0])).id as string
  const [member, operator] = [await memberCookie(service, id), await operatorCookie(service)]
  const ofPartner = [
    '/',
    '/endpoints',
    `/endpoints/${endpointId}`,
    '/deliveries',
    `/deliveries/${await first('/deliveries')}`,
    '/lessons',
    `/lessons/${await first('/lesson-sessions')}`,
    '/billing',
    '/events',
    '/reference',
    '/settings',
    '/audit',
  ]
  const ofOperator = ['', `/partners/${id}`, '/statements', '/platform', '/checks', '/audit', '/account']
  return [
    ...['/sign-in', '/docs'].map((path) => ({ path, cookie: '' })),
    ...ofPartner.map((path) => ({ path, ...member })),
    ...ofOperator.map((path) => ({ path: `/admin${path}`, ...operator })),
  ]
}

/** A first visit, with an empty cache, in Russian, which is the heavier language. */
async function visit(browser: Browser, origin: string, { path, cookie }: { path: string; cookie: string }) {
  // The server loads a page's code on its first request.
  await (await fetch(origin + path, { headers: { cookie } })).text()
  const context = await browser.newContext({ ...PHONE, locale: 'ru-RU' })
  const pairs = cookie ? cookie.split('; ').map((pair) => pair.split('=') as [string, string]) : []
  await context.addCookies(pairs.map(([name, value]) => ({ name, value, url: origin })))
  const page = await context.newPage()
  await page.addInitScript(WATCH)
  const devtools = await context.newCDPSession(page)
  await devtools.send('Network.enable')
  await devtools.send('Network.emulateNetworkConditions', NETWORK)
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN })
  const traffic = { open: 0, endedAt: 0 }
  const ended = () => Object.assign(traffic, { open: traffic.open - 1, endedAt: now() })
  page
    .on('request', () => traffic.open++)
    .on('requestfinished', ended)
    .on('requestfailed', ended)
  await page.goto(origin + path, { timeout: 120_000 })
  await waitFor(path, () => page.evaluate('window.contentAt'))
  await waitFor('the rest of it', () => !traffic.open && now() - traffic.endedAt > QUIET_MS)
  const timeline = await page.evaluate<Timeline>(READ)
  await context.close()
  return timeline
}

const kbOf = (files: Timeline['files']) => files.reduce((sum, { transferSize }) => sum + transferSize, 0) / 1000

/** How many calls to the API were made one after another. */
function roundsOf(calls: Timeline['files']): number {
  const [first] = calls.toSorted((a, b) => a.responseEnd - b.responseEnd)
  return first ? 1 + roundsOf(calls.filter(({ startTime }) => startTime >= first.responseEnd)) : 0
}

function sumUp({ paintAt, contentAt, files }: Timeline) {
  const early = files.filter(({ responseEnd }) => responseEnd <= contentAt)
  const named = (pattern: RegExp) => files.filter(({ name }) => pattern.test(name))
  return {
    'paint, ms': Math.round(paintAt),
    'content, ms': Math.round(Math.max(contentAt, paintAt)),
    'kB by then': Math.round(kbOf(early)),
    'API rounds': roundsOf(early.filter(({ name }) => name.includes('/api/'))),
    'all, ms': Math.round(
      Math.max(...files.filter(({ name }) => !name.includes('/api/')).map(({ responseEnd }) => responseEnd)),
    ),
    'kB in all': Math.round(kbOf(files)),
    page: Math.round(kbOf(files.slice(0, 1))),
    scripts: Math.round(kbOf(named(/\.js$/))),
    fonts: Math.round(kbOf(named(/\.woff2$/))),
    API: Math.round(kbOf(named(/\/api\//))),
  }
}

/** `PAGES`, a regular expression, picks among the paths. */
export const benchPortal = () =>
  withRig('postgres', async (rig) => {
    const pages = (await preparePages(rig)).filter(({ path }) => new RegExp(process.env.PAGES ?? '').test(path))
    const browser = await chromium.launch(config.use!.launchOptions)
    try {
      // The least that a page made with this framework takes to load its scripts.
      const { files } = await visit(browser, rig.service.url, { path: '/no-such-page', cookie: '' })
      const floorMs = Math.max(...files.map(({ responseEnd }) => responseEnd))
      const rows: Record<string, ReturnType<typeof sumUp>> = {}
      for (const page of pages) rows[page.path.slice(0, 20)] = sumUp(await visit(browser, rig.service.url, page))
      console.table(rows)
      const worst = (column: 'content, ms' | 'kB by then') => Math.max(...Object.values(rows).map((row) => row[column]))
      const times = worst('content, ms') / floorMs
      report(
        `the slowest page has its content in ${times.toFixed(1)} times the ${whole(floorMs)} ms that an empty one takes to load`,
        `${MOST_TIMES_FLOOR}`,
        times <= MOST_TIMES_FLOOR,
      )
      report(`the heaviest has taken ${worst('kB by then')} kB by then`, `${MOST_KB}`, worst('kB by then') <= MOST_KB)
    } finally {
      await browser.close()
    }
  })
