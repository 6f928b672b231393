import type { Attempt } from '@/lib/contract/deliveries'
import type { advice } from '@/lib/portal/i18n/messages/en/advice'

export type AdviceKind = keyof typeof advice

/** A message under `advice`, and the facts that it may quote. */
export type Advice = { kind: AdviceKind; values: Record<string, string | number> }

type Evidence = Pick<Attempt, 'error' | 'error_code' | 'status_code' | 'location' | 'response_body' | 'url' | 'ip'>

const tlsFaults: Record<string, AdviceKind> = {
  CERT_HAS_EXPIRED: 'certificateExpired',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: 'incompleteChain',
  UNABLE_TO_GET_ISSUER_CERT: 'incompleteChain',
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: 'untrustedCertificate',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'untrustedCertificate',
  SELF_SIGNED_CERT_IN_CHAIN: 'untrustedCertificate',
  ERR_TLS_CERT_ALTNAME_INVALID: 'certificateForAnotherHost',
}

/** The likeliest cause of a failed attempt; null for one that succeeded. */
export function adviseOn(attempt: Evidence): Advice | null {
  const { error, status_code, ip } = attempt
  if (!error) return null
  const values = { status: status_code ?? '', ip: ip ?? '', location: targetOf(attempt) }
  return { kind: causeOf(error, attempt), values }
}

function causeOf(error: NonNullable<Evidence['error']>, attempt: Evidence): AdviceKind {
  const code = attempt.error_code ?? ''
  switch (error) {
    case 'dns':
      return ['ENOTFOUND', 'ENODATA'].includes(code) ? 'unknownName' : 'dnsFailure'
    case 'blocked_address':
      return 'privateAddress'
    case 'tls':
      return tlsFaults[code] ?? 'handshake'
    case 'timeout':
      // An address is noted only once a connection is open.
      return attempt.ip ? 'slowHandler' : 'unreachable'
    case 'connection':
      if (code === 'ECONNREFUSED') return 'refused'
      return /^(ECONNRESET|EPIPE|HPE_)/.test(code) ? 'dropped' : 'unreachable'
    case 'redirect':
      return causeOfRedirect(attempt)
    case 'http_status':
      return causeOfStatus(attempt.status_code ?? 0, attempt.response_body ?? '')
  }
}

/** Where a redirect leads, as a whole URL that can be pasted into the endpoint's settings. */
function targetOf({ location, url }: Evidence): string {
  if (!location) return ''
  return URL.canParse(location, url) ? new URL(location, url).href : location
}

function causeOfRedirect(attempt: Evidence): AdviceKind {
  const [target = ''] = targetOf(attempt).split('?')
  const [source = ''] = attempt.url.split('?')
  if (!target) return 'otherStatus'
  if (target === `${source}/` || `${target}/` === source) return 'trailingSlash'
  return /\/(log-?in|sign[-_]?in|auth|wp-login)(\.php)?\/?$/i.test(target) ? 'loginRedirect' : 'redirect'
}

function causeOfStatus(status: number, body: string): AdviceKind {
  if (status === 419) return 'laravelCsrf'
  // Django's page is translated, but keeps the abbreviation in every language.
  if (status === 403 && /\bCSRF\b/.test(body)) return 'djangoCsrf'
  if (status === 400 && /DisallowedHost|ALLOWED_HOSTS|<h1>Bad Request \(400\)/.test(body)) return 'allowedHosts'
  if ([403, 503].includes(status) && /captcha|challenge-platform|cf-chl|ddos-guard|qrator|mod_?security/i.test(body)) {
    return 'botProtection'
  }
  if (status === 401 && /<title>401 (Authorization Required|Unauthorized)/.test(body)) return 'passwordWall'
  if ([400, 401, 403].includes(status)) return 'signature'
  if ([404, 410].includes(status)) return 'notFound'
  if (status === 405) return 'wrongMethod'
  if (status === 429) return 'rateLimited'
  if ([408, 504].includes(status)) return 'slowHandler'
  if ([502, 503].includes(status)) return 'appDown'
  return status >= 500 ? 'serverError' : 'otherStatus'
}
