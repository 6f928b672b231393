import { domainToUnicode } from 'node:url'
import type { Endpoint } from '@/lib/system/generated/client'
import { oneLine, type Letter } from '@/lib/people/mail/send-mail'
import { alertWords } from './alert-words'
import type { Alert } from './judge-alert'

interface Facts {
  alert: Alert
  endpoint: Pick<Endpoint, 'id' | 'url' | 'lastError' | 'lastStatusCode'>
  partnerName: string
  pending: number
  undelivered: number
  publicUrl: string
}

export function writeAlert(language: string, { alert, endpoint, ...facts }: Facts): Letter {
  const words = alertWords[language === 'ru' ? 'ru' : 'en']
  const { subject, lead, action } = words[alert.kind]
  const url = new URL(endpoint.url)
  const cause = endpoint.lastError && words.errors[endpoint.lastError]
  const rows = [
    [words.partner, oneLine(facts.partnerName)],
    // Without its query, which may hold a token.
    [words.endpoint, url.origin + url.pathname],
    [words.since, alert.since && `${alert.since.toISOString().slice(0, 16).replace('T', ' ')} UTC`],
    [words.lastError, cause && endpoint.lastStatusCode ? `HTTP ${endpoint.lastStatusCode}, ${cause}` : cause],
    [words.pending, facts.pending],
    [words.givenUp, facts.undelivered],
  ]
  const paragraphs = [
    lead,
    rows.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])).join('\n'),
    alert.kind === 'recovered' && facts.undelivered > 0 && words.stillOwed,
    `${action}\n${facts.publicUrl}/endpoints/${endpoint.id}`,
    `${words.footer}\n${facts.publicUrl}/settings`,
  ]
  return { subject: `${subject}: ${domainToUnicode(url.hostname)}`, text: paragraphs.filter(Boolean).join('\n\n') }
}
