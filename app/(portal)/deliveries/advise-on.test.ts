import { createTranslator } from 'next-intl'
import { expect, test } from 'vitest'
import { locales } from '@/lib/portal/i18n/locales'
import { messages } from '@/lib/portal/i18n/messages'
import { type AdviceKind, adviseOn } from './advise-on'

type Evidence = Parameters<typeof adviseOn>[0]

const attempt = (facts: Partial<Evidence>): Evidence => ({
  url: 'https://h.test/hook',
  ip: '192.0.2.1',
  error: null,
  error_code: null,
  status_code: null,
  location: null,
  response_body: null,
  ...facts,
})
const failed = (error: Evidence['error'], error_code: string | null = null) => attempt({ error, error_code })
const answered = (status_code: number, response_body = '') =>
  attempt({ error: 'http_status', status_code, response_body })
const redirected = (location: string | null, url = 'https://h.test/hook') =>
  attempt({ error: 'redirect', status_code: 301, location, url })

const cases: [AdviceKind, Evidence][] = [
  ['unknownName', failed('dns', 'ENOTFOUND')],
  ['unknownName', failed('dns', 'ENODATA')],
  ['dnsFailure', failed('dns', 'ESERVFAIL')],
  ['privateAddress', failed('blocked_address')],
  ['certificateExpired', failed('tls', 'CERT_HAS_EXPIRED')],
  ['incompleteChain', failed('tls', 'UNABLE_TO_VERIFY_LEAF_SIGNATURE')],
  ['untrustedCertificate', failed('tls', 'DEPTH_ZERO_SELF_SIGNED_CERT')],
  ['certificateForAnotherHost', failed('tls', 'ERR_TLS_CERT_ALTNAME_INVALID')],
  ['handshake', failed('tls', 'ERR_SSL_WRONG_VERSION_NUMBER')],
  ['refused', failed('connection', 'ECONNREFUSED')],
  ['dropped', failed('connection', 'ECONNRESET')],
  ['dropped', failed('connection', 'HPE_INVALID_CONSTANT')],
  ['unreachable', failed('connection', 'EHOSTUNREACH')],
  ['unreachable', attempt({ error: 'timeout', ip: null })],
  ['slowHandler', failed('timeout')],
  ['slowHandler', answered(504)],
  ['trailingSlash', redirected('/hook/')],
  ['trailingSlash', redirected('https://h.test/hook?a=1', 'https://h.test/hook/?a=1')],
  ['loginRedirect', redirected('/accounts/login/?next=/hook')],
  ['redirect', redirected('https://www.h.test/hook/')],
  ['redirect', redirected('https://[broken')],
  ['otherStatus', redirected(null)],
  ['djangoCsrf', answered(403, '<p>CSRF verification failed.</p>')],
  ['djangoCsrf', answered(403, '<p>Ошибка проверки CSRF.</p>')],
  ['laravelCsrf', answered(419)],
  ['allowedHosts', answered(400, '<title>DisallowedHost at /hook</title>')],
  ['botProtection', answered(403, '<title>DDoS-Guard</title>')],
  ['passwordWall', answered(401, '<title>401 Authorization Required</title>')],
  ['signature', answered(400)],
  ['signature', answered(401, 'bad signature')],
  ['signature', answered(403)],
  ['notFound', answered(404, '<meta name="csrf-token"> captcha')],
  ['wrongMethod', answered(405)],
  ['rateLimited', answered(429)],
  ['appDown', answered(502)],
  ['serverError', answered(500, 'CSRF_COOKIE_NAME')],
  ['otherStatus', answered(409)],
]

test.each(cases)('%s: %j', (kind, evidence) => {
  const advice = adviseOn(evidence)
  expect(advice?.kind).toBe(kind)
  for (const locale of locales) {
    const onError = (error: Error) => expect.fail(error.message)
    const t = createTranslator({ locale, messages: messages[locale], namespace: 'advice', onError })
    for (const part of ['cause', 'fix'] as const) t.markup(`${kind}.${part}`, { ...advice?.values, code: String })
  }
})

test('every piece of advice can be reached', () => {
  expect(new Set(cases.map(([kind]) => kind))).toEqual(new Set(Object.keys(messages.en.advice)))
})

test('a redirect is quoted as a whole URL', () => {
  expect(adviseOn(redirected('/hook/'))?.values.location).toBe('https://h.test/hook/')
})

test('a delivered attempt needs none', () => {
  expect(adviseOn(attempt({ status_code: 200, response_body: 'CSRF' }))).toBeNull()
})
