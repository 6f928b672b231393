import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Locale } from '@/lib/portal/i18n/locales'
import { runtime } from '@/lib/system/runtime'

const FILES: Record<Locale, string> = { en: 'partner-guide.md', ru: 'partner-guide.ru.md' }

/** How the guides spell the service's address, so that they read well as files too. */
const PLACEHOLDER_URL = 'https://webhooks.example.com'

export async function loadGuide(locale: Locale): Promise<string> {
  const { root, settings } = runtime()
  const markdown = await readFile(join(root, 'docs', FILES[locale]), 'utf8')
  return markdown.replaceAll(PLACEHOLDER_URL, () => settings.publicUrl)
}
