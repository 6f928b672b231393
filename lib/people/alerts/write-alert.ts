import { domainToUnicode } from 'node:url'
import type { Missed } from '@/lib/contract/endpoints'
import { limits } from '@/lib/contract/limits'
import type { Endpoint } from '@/lib/system/generated/client'
import { inUtc, oneLine, type Letter } from '@/lib/people/mail/send-mail'
import { alertWords } from './alert-words'
import type { Alert } from './judge-alert'

interface Facts {
  alert: Alert
  endpoint: Pick<Endpoint, 'id' | 'url' | 'lastError' | 'lastStatusCode'>
  partnerName: string
  pending: number
  missed: Missed | null
  publicUrl: string
}

export function writeAlert(language: string, { alert, endpoint, missed, ...facts }: Facts): Letter {
  const words = alertWords[language === 'ru' ? 'ru' : 'en']
  const { subject, lead, action } = words[alert.kind]
  const url = new URL(endpoint.url)
  const cause = endpoint.lastError && words.errors[endpoint.lastError]
  const rows = [
    [words.partner, oneLine(facts.partnerName)],
    // Without its query, which may hold a token.
    [words.endpoint, url.origin + url.pathname],
    [words.since, alert.since && inUtc(alert.since)],
    [words.lastError, cause && endpoint.lastStatusCode ? `HTTP ${endpoint.lastStatusCode}, ${cause}` : cause],
    [words.pending, facts.pending],
    [words.givenUp, missed && `${missed.count}${missed.count < limits.backlogCount ? '' : '+'}`],
    [words.firstMissed, missed && inUtc(missed.since)],
    [words.firstErased, missed && inUtc(missed.first_erased_at)],
  ]
  const paragraphs = [
    lead,
    rows.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])).join('\n'),
    alert.kind === 'recovered' && missed && words.stillOwed,
    `${action}\n${facts.publicUrl}/endpoints/${endpoint.id}`,
    `${words.footer}\n${facts.publicUrl}/settings`,
  ]
  return { subject: `${subject}: ${domainToUnicode(url.hostname)}`, text: paragraphs.filter(Boolean).join('\n\n') }
}
