import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Locale } from '@/lib/portal/i18n/locales'
import { messages } from '@/lib/portal/i18n/messages'
import { runtime } from '@/lib/system/runtime'

const FILES: Record<Locale, string> = { en: 'partner-guide.md', ru: 'partner-guide.ru.md' }

/** How the guides spell the service's address, so that they read well as files too. */
const PLACEHOLDER_URL = 'https://webhooks.example.com'
/** Where the guides list the addresses of EGRESS_IPS. */
const SOURCE_IPS = '<!-- EGRESS_IPS -->'

export async function loadGuide(locale: Locale): Promise<string> {
  const { root, settings } = runtime()
  const markdown = await readFile(join(root, 'docs', FILES[locale]), 'utf8')
  const { publicUrl, egressIps } = settings
  const addresses = egressIps.length ? ['```text', ...egressIps, '```'].join('\n') : messages[locale].sourceIps.none
  return markdown.replaceAll(PLACEHOLDER_URL, () => publicUrl).replace(SOURCE_IPS, addresses)
}
