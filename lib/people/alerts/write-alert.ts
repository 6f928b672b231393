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

const wordsIn = (language: string) => alertWords[language === 'ru' ? 'ru' : 'en']

type About = Pick<Facts, 'endpoint' | 'partnerName' | 'publicUrl'>

interface Content {
  subject: string
  lead: string
  action: string
  /** A row with no value is left out, and so is an empty note. */
  rows: [name: string, value: string | number | null][]
  notes?: (string | false | null)[]
}

function writeLetter(language: string, { endpoint, partnerName, publicUrl }: About, content: Content): Letter {
  const words = wordsIn(language)
  const url = new URL(endpoint.url)
  // The URL goes without its query, which may hold a token.
  const rows = [[words.partner, oneLine(partnerName)], [words.endpoint, url.origin + url.pathname], ...content.rows]
  const paragraphs = [
    content.lead,
    rows.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])).join('\n'),
    ...(content.notes ?? []),
    `${content.action}\n${publicUrl}/endpoints/${endpoint.id}`,
    `${words.footer}\n${publicUrl}/settings`,
  ]
  const subject = `${content.subject}: ${domainToUnicode(url.hostname)}`
  return { subject, text: paragraphs.filter(Boolean).join('\n\n') }
}

export function writeAlert(language: string, facts: Facts) {
  const { alert, endpoint, diagnosis, missed } = facts
  const words = wordsIn(language)
  const cause = endpoint.lastError && words.errors[endpoint.lastError]
  return writeLetter(language, facts, {
    ...words[alert.kind],
    rows: [
      [words.since, alert.since && inUtc(alert.since)],
      [words.lastError, cause && endpoint.lastStatusCode ? `HTTP ${endpoint.lastStatusCode}, ${cause}` : cause],
      [words.pending, facts.pending],
      [words.givenUp, missed && `${missed.count}${missed.count < limits.backlogCount ? '' : '+'}`],
      [words.firstMissed, missed && inUtc(missed.since)],
      [words.firstErased, missed && inUtc(missed.first_erased_at)],
    ],
    notes: [diagnosis && writeAdvice(language, diagnosis), alert.kind === 'recovered' && missed && words.stillOwed],
  })
}

export function writeOldSecretWarning(language: string, about: About, overlapEnd: Date) {
  const { ends, ...words } = wordsIn(language).oldSecret
  return writeLetter(language, about, { ...words, rows: [[ends, inUtc(overlapEnd)]] })
}
