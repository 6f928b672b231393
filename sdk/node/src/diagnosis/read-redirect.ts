import type { Cause } from './advice'
import type { Evidence } from './evidence'

const SIGN_IN_PATH = /\/(log-?in|sign[-_]?in|auth|authorize|wp-login)(\.php)?\/?$/i
const MOVED = [301, 307, 308]

const withoutSlash = ({ pathname }: URL) => pathname.replace(/\/$/, '')
const withoutWww = ({ hostname }: URL) => hostname.replace(/^www\./, '')
const isSameRoute = (from: URL, to: URL) =>
  withoutWww(from) === withoutWww(to) && withoutSlash(from) === withoutSlash(to)

/** Why a URL redirects, where to, and whether that `target` can be the endpoint's URL. */
export function readRedirect(location: string, evidence: Evidence): { cause: Cause; target: string; usable: boolean } {
  if (!URL.canParse(location, evidence.url)) return { cause: 'redirectElsewhere', target: location, usable: false }
  const [from, to] = [new URL(evidence.url), new URL(location, evidence.url)]
  to.username = to.password = to.hash = ''
  const cause = causeOf(from, to, evidence)
  const moved = cause === 'trailingSlash' || cause === 'redirect'
  // A rewrite rule often forgets the query. It may hold a token, so it follows to no other site.
  if (moved && isSameRoute(from, to)) to.search ||= from.search
  return { cause, target: to.href, usable: moved && !to.href.includes('****') }
}

function causeOf(from: URL, to: URL, { status_code, response_headers }: Evidence): Cause {
  if (withoutSlash(from) !== withoutSlash(to) && SIGN_IN_PATH.test(to.pathname)) return 'loginRedirect'
  if (to.protocol !== 'https:' && to.protocol !== from.protocol) return 'insecureRedirect'
  if (to.origin === from.origin && to.pathname === from.pathname) {
    return response_headers?.['set-cookie'] ? 'cookieRedirect' : 'redirectLoop'
  }
  if (isSameRoute(from, to)) return to.origin === from.origin ? 'trailingSlash' : 'redirect'
  // A home page or an error page answers 200 to anything, so events sent there would be lost as delivered.
  return MOVED.includes(status_code ?? 0) && to.pathname !== '/' ? 'redirect' : 'redirectElsewhere'
}
