import { unescape } from 'node:querystring'

export type ParsedUrl =
  | { ok: true; url: string; credentials: { user: string; password: string } | null }
  | { ok: false; code: 'url_invalid' | 'url_not_https'; detail: string }

const MAX_LENGTH = 2048
const PARTS = /^(?<scheme>[a-z][a-z\d+.-]*):\/\/(?<authority>[^/?#]*)(?<target>[^#]*)/i
const LAPTOP_HOST = /^(.+\.)?localhost\.?$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1\]$/

/** Turns a URL as a partner pasted it into the one we store and call, with its user and password set apart. */
export function parseEndpointUrl(text: string): ParsedUrl {
  // Chats and wikis wrap a copied link in invisible format characters.
  const given = text.replace(/\p{Cf}/gu, '').trim()
  if (given.length > MAX_LENGTH) return invalid(`The URL is longer than ${MAX_LENGTH} characters.`)
  if (/[\p{Cc}\p{Cs}]/u.test(given)) return invalid('The URL has a line break or another unprintable character in it.')

  const { scheme, authority = '', target = '' } = PARTS.exec(given)?.groups ?? {}
  if (!scheme) return invalid('Start the URL with https://, as in https://school.example/hooks/whiteboard.')

  // URL reads only the authority: it would rewrite dot segments and quotes in the rest.
  const origin = authority.includes('\\') ? null : URL.parse(`https://${authority}`)
  if (!origin || origin.port === '0') {
    return invalid('The host or port of the URL is not valid. In a user or password, percent-encode / ? # and \\.')
  }
  if (scheme.toLowerCase() !== 'https') return { ok: false, code: 'url_not_https', detail: httpsAdvice(origin) }

  const path = target.replace(/[^!-~]+/g, encodeURIComponent)
  const url = `https://${origin.host}${path.startsWith('/') ? '' : '/'}${path}`
  if (url.length > MAX_LENGTH) return invalid(`Once percent-encoded, the URL is longer than ${MAX_LENGTH} characters.`)

  const user = unescape(origin.username)
  const password = unescape(origin.password)
  if (user.includes(':')) return invalid('The user in the URL has a colon, which Basic authentication cannot carry.')
  return { ok: true, url, credentials: user || password ? { user, password } : null }
}

function invalid(detail: string): ParsedUrl {
  return { ok: false, code: 'url_invalid', detail }
}

function httpsAdvice({ hostname }: URL): string {
  return LAPTOP_HOST.test(hostname)
    ? 'Webhooks go only to public https:// URLs. To bring events to your own computer, run `whiteboard listen --forward-to http://localhost:8000/hook` with your port and path.'
    : 'Webhooks go only over HTTPS. Start the URL with https://, and give the server a certificate for its name.'
}
