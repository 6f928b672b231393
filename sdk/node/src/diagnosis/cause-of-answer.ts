import type { Cause } from './advice'
import type { Evidence } from './evidence'

const FIREWALL_PAGE = /captcha|cf[-_]chl|cf-error-details|ddos-guard|qrator|mod_?security|incapsula|sucuri|imunify360/i
const NGINX_PAGE = /<hr><center>(nginx|openresty|angie)/i
const APACHE_PAGE = /^<!DOCTYPE HTML PUBLIC [^>]+>\s*<html><head>\s*<title>\d{3} /
const RELOADS = /location\.(reload|replace)\(|location(\.href)?\s*=|http-equiv=.?refresh/i
// A wall's page holds little but its script, and a handler's reason is a line. A longer page may mention anything.
const LONGEST_WALL = 2000
const LONGEST_REASON = 300

const BY_STATUS: Record<number, Cause> = {
  404: 'notFound',
  405: 'wrongMethod',
  410: 'notFound',
  419: 'laravelCsrf',
  429: 'rateLimited',
  502: 'appDown',
  503: 'appDown',
  504: 'slowHandler',
  505: 'http2Only',
}

/** A challenge for a browser, which may come with any status, 2xx too. */
export function isWall({ response_headers: headers, response_body: body }: Omit<Evidence, 'url'>) {
  if (headers?.['cf-mitigated'] || headers?.['x-amzn-waf-action']) return true
  if (!body || body.length > LONGEST_WALL || !RELOADS.test(body)) return false
  return Boolean(headers?.['set-cookie']) || /document\.cookie\s*=/.test(body)
}

/** A crash may name the signature in passing, as in "verifySignature is not a function". */
function blamesSignature(status: number, body: string) {
  if (body.length > LONGEST_REASON || !/signature|hmac|подпис[ьи]/i.test(body)) return false
  return status < 500 || /\b(bad|invalid|wrong|mismatch)|not match|verification failed|неверн/i.test(body)
}

/** What the headers and body of a refusal show, and failing that, what its status means. */
export function causeOfAnswer(status: number, evidence: Evidence): Cause {
  const body = evidence.response_body ?? ''
  const header = (name: string) => String(evidence.response_headers?.[name] ?? '')
  const isStockPage = NGINX_PAGE.test(body) || APACHE_PAGE.test(body)

  if (isWall(evidence)) return 'botProtection'
  if (status === 401 && /(^|,)\s*Basic\b/i.test(header('www-authenticate'))) return 'passwordWall'
  // Node's own HTTP/2 server says so with a 403.
  if (/ALPN Protocol, expected `h2`/.test(body) || (status === 426 && /\b(h2|HTTP\/2)/.test(header('upgrade')))) {
    return 'http2Only'
  }
  if (status === 400 && body.includes('No required SSL certificate')) return 'clientCertificate'
  // Django's page is translated, but keeps the abbreviation in every language.
  if (status === 403 && /\bCSRF\b/.test(body)) return 'djangoCsrf'
  if (status === 400 && /DisallowedHost|ALLOWED_HOSTS|<h1>Bad Request \(400\)/.test(body)) return 'allowedHosts'
  if ([403, 406, 503].includes(status) && FIREWALL_PAGE.test(body)) return 'botProtection'
  if (!BY_STATUS[status] && blamesSignature(status, body)) return 'signature'
  if (status === 401 && header('www-authenticate')) return 'otherCredentials'
  if (status === 401 && isStockPage) return 'passwordWall'
  if ([403, 406].includes(status) && isStockPage) return 'webServerRule'
  // With the application away, nginx answers 502.
  if (status === 503 && NGINX_PAGE.test(body)) return 'nginxLimit'
  if (status === 503 && header('retry-after')) return 'rateLimited'
  if (BY_STATUS[status]) return BY_STATUS[status]
  if (status >= 500) return evidence.negative_id ? 'serverErrorOnSample' : 'serverError'
  return [400, 401, 403, 406].includes(status) ? 'unexplained' : 'otherStatus'
}
