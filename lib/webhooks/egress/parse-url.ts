import { unescape } from 'node:querystring'
import type { FaultReason } from '@/lib/contract/problem'

export type ParsedUrl =
  | { ok: true; url: string; credentials: { user: string; password: string } | null }
  | { ok: false; code: 'url_invalid' | 'url_not_https'; detail: string; reason?: FaultReason }

const MAX_LENGTH = 2048
const PARTS = /^(?<scheme>[a-z][a-z\d+.-]*):\/\/(?<authority>[^/?#]*)(?<target>[^#]*)/i
const LAPTOP_HOST = /^(.+\.)?localhost\.?$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1\]$/

const FAULTS = {
  no_scheme: 'Start the URL with https://, as in https://school.example/hooks/whiteboard.',
  url_too_long: `Once percent-encoded, the URL is longer than ${MAX_LENGTH} characters.`,
  unprintable: 'The URL has a line break or another unprintable character in it.',
  bad_host: 'The host of the URL is not valid.',
  bad_port: 'The port in the URL must be a number from 1 to 65535.',
  unescaped_password: 'In a user or password, percent-encode / ? # and \\, as %2F %3F %23 and %5C.',
  colon_in_user: 'The user in the URL has a colon, which Basic authentication cannot carry.',
} satisfies Partial<Record<FaultReason, string>>

/** Turns a URL as a partner pasted it into the one we store and call, with its user and password set apart. */
export function parseEndpointUrl(text: string): ParsedUrl {
  // Chats and wikis wrap a copied link in invisible format characters.
  const given = text.replace(/\p{Cf}/gu, '').trim()
  if (given.length > MAX_LENGTH) return invalid('url_too_long')
  if (/[\p{Cc}\p{Cs}]/u.test(given)) return invalid('unprintable')

  const { scheme, authority = '', target = '' } = PARTS.exec(given)?.groups ?? {}
  if (!scheme) return invalid('no_scheme')

  // URL reads only the authority: it would rewrite dot segments and quotes in the rest.
  const origin = authority.includes('\\') ? null : URL.parse(`https://${authority}`)
  if (hasUnescapedPassword(given, authority, origin)) return invalid('unescaped_password')
  if (!origin || origin.port === '0') return invalid(hasBadPort(authority) ? 'bad_port' : 'bad_host')
  if (scheme.toLowerCase() !== 'https') return { ok: false, code: 'url_not_https', detail: httpsAdvice(origin) }

  const path = target.replace(/[^!-~]+/g, encodeURIComponent)
  const url = `https://${origin.host}${path.startsWith('/') ? '' : '/'}${path}`
  if (url.length > MAX_LENGTH) return invalid('url_too_long')

  const user = unescape(origin.username)
  const password = unescape(origin.password)
  if (user.includes(':')) return invalid('colon_in_user')
  return { ok: true, url, credentials: user || password ? { user, password } : null }
}

function invalid(reason: keyof typeof FAULTS): ParsedUrl {
  return { ok: false, code: 'url_invalid', detail: FAULTS[reason], reason }
}

/** In `user:12#34@host` the authority ends at the #, and what is left may even read as a host and a port. */
function hasUnescapedPassword(url: string, authority: string, origin: URL | null) {
  const hasHost = origin && /[.:]|^localhost$/.test(origin.hostname)
  return !hasHost && authority.includes(':') && /^[^/]*\/\/.*[/?#\\].*@/.test(url)
}

function hasBadPort(authority: string) {
  const withoutPort = authority.replace(/:[^:@\]]*$/, '')
  return withoutPort !== authority && URL.canParse(`https://${withoutPort}`)
}

function httpsAdvice({ hostname }: URL): string {
  return LAPTOP_HOST.test(hostname)
    ? 'Webhooks go only to public https:// URLs. To bring events to your own computer, run `whiteboard listen --forward-to http://localhost:8000/hook` with your port and path.'
    : 'Webhooks go only over HTTPS. Start the URL with https://, and give the server a certificate for its name.'
}
