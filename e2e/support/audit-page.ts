import { join } from 'node:path'
import { expect, type Page } from '@playwright/test'
import axe from 'axe-core'

/** Latin words that Russian developers write as they are. So are abbreviations in capitals, such as HTTPS. */
const BORROWED = new Set(
  `Whiteboard Studio English Django Laravel Express Node js Python curl bash zsh nginx npm pip Basic Location
   OpenAPI Schema Let Encrypt xx localhost Inngest PostgreSQL`.split(/\s+/),
)

const PHONE = { width: 375, height: 740 }

/**
 * Audits the page as it is now, light and dark, wide and at 375 px: axe finds nothing, nothing scrolls sideways, and a
 * Russian page has no English. With SCREENSHOTS set to a folder, it saves a picture of each there under `name`.
 */
export async function auditPage(page: Page, name = new URL(page.url()).pathname) {
  await expect(page.locator('h1').first()).toBeVisible()
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
  await expect(page).toHaveTitle(/\S/)
  const wide = page.viewportSize()!
  const language = await page.locator('html').getAttribute('lang')
  // Across the two languages, each theme meets each width.
  const themes = language === 'ru' ? (['light', 'dark'] as const) : (['dark', 'light'] as const)

  for (const [viewport, colorScheme] of [
    [PHONE, themes[0]],
    [wide, themes[1]],
  ] as const) {
    const label = `${name.replace(/\W+/g, '-').replace(/^-/, '')}-${language}-${colorScheme}-${viewport.width}`
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' })
    await page.setViewportSize(viewport)
    await expect
      .configure({ soft: true, timeout: 10_000 })
      .poll(() => findSidewaysScroll(page), label)
      .toEqual([])
    expect.soft(await findViolations(page), label).toEqual([])
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${label}.png`), fullPage: true })
  }
  if (language === 'ru') expect.soft(await findEnglish(page), `English in ${name}`).toEqual([])
}

/** `auditPage` in each language. `prepare` runs after each load, to wait for something or to open it. */
export async function auditInBothLanguages(page: Page, url: string, name?: string, prepare?: () => Promise<unknown>) {
  for (const value of ['ru', 'en']) {
    await page.context().addCookies([{ name: 'locale', value, domain: '127.0.0.1', path: '/' }])
    await page.goto(url)
    await prepare?.()
    await auditPage(page, name)
  }
}

/** Runs all of axe's rules. Loading it anew each time, and describing all that passes, would double the work. */
async function findViolations(page: Page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  return page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ['violations'] })
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    )
  })
}

/** The page itself, or a card, table or dialog in it. Code may scroll, since breaking its lines would mislead. */
function findSidewaysScroll(page: Page) {
  return page.evaluate(() =>
    [...document.querySelectorAll('html, section, div')]
      .filter((box) => box.scrollWidth > box.clientWidth + 1)
      .filter(
        (box) =>
          box.matches('html') ||
          (['auto', 'clip'].includes(getComputedStyle(box).overflowX) && !box.matches('[tabindex="0"]')),
      )
      .map((box) => `<${box.localName} class="${box.className}"> is ${box.scrollWidth - box.clientWidth} px too wide`),
  )
}

/** Code, and users' data marked `translate="no"`, may be in any language. */
async function findEnglish(page: Page) {
  // Only the first title is shown. React leaves an earlier page's behind it, if a link is followed before hydration ends.
  const texts = await page.evaluate(() =>
    [document.querySelector('title')!, ...document.querySelectorAll('body :not(title), svg title')]
      .filter((element) => !element.closest('code, pre, script, style, textarea, [translate=no]'))
      .flatMap((element) => [
        ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.textContent),
        ...['aria-label', 'title', 'placeholder', 'alt'].map((name) => element.getAttribute(name)),
      ]),
  )
  const isEnglish = (word: string) => /[a-z]/.test(word) && !BORROWED.has(word)
  // A URL, an address, a file's name or an identifier is no word.
  const wordsOf = (text: string) =>
    text.replace(/\S*(:\/\/|@|_)\S*|\w+\.(mjs|py|php)\b/g, '').match(/[A-Za-z]{2,}/g) ?? []
  return [...new Set(texts.filter((text) => text && wordsOf(text).some(isEnglish)))]
}
