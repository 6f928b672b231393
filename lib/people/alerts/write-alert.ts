import { domainToUnicode } from 'node:url'
import { adviceInRussian } from '@/lib/contract/advice-in-russian'
import type { Diagnosis } from '@/lib/contract/diagnosis'
import type { Missed } from '@/lib/contract/endpoints'
import { limits } from '@/lib/contract/limits'
import type { Endpoint } from '@/lib/system/generated/client'
import { inUtc, oneLine, type Letter } from '@/lib/people/mail/send-mail'
import { advice, plainAdvice } from '@/sdk/node/src/diagnosis/advice'
import { alertWords } from './alert-words'
import type { Alert } from './judge-alert'

interface Facts {
  alert: Alert
  endpoint: Pick<Endpoint, 'id' | 'url' | 'lastError' | 'lastStatusCode'>
  diagnosis: Diagnosis | null
  partnerName: string
  pending: number
  missed: Missed | null
  publicUrl: string
}

function writeAdvice(language: string, { cause, values }: Diagnosis) {
  // As with the endpoint's own URL, the query stays out of the mail.
  const location = oneLine(String(values.location)).replace(/\?.*/, '?…')
  return plainAdvice((language === 'ru' ? adviceInRussian : advice)[cause], { ...values, location })
}

export function writeAlert(language: string, { alert, endpoint, diagnosis, missed, ...facts }: Facts): Letter {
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
    diagnosis && writeAdvice(language, diagnosis),
    alert.kind === 'recovered' && missed && words.stillOwed,
    `${action}\n${facts.publicUrl}/endpoints/${endpoint.id}`,
    `${words.footer}\n${facts.publicUrl}/settings`,
  ]
  return { subject: `${subject}: ${domainToUnicode(url.hostname)}`, text: paragraphs.filter(Boolean).join('\n\n') }
}
