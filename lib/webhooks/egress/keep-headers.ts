import type { IncomingHttpHeaders } from 'node:http'
import { storableText } from '@/lib/contract/fields'
import { MASK } from '@/lib/contract/limits'
import { maskText } from './mask-text'

/** Those that say who answered and why, or that find the request in a partner's logs. */
const KEPT_NAMES = [
  'server',
  'content-type',
  'content-encoding',
  'www-authenticate',
  'retry-after',
  'allow',
  'upgrade',
  'set-cookie',
  'cf-mitigated',
  'cf-ray',
  'x-amzn-waf-action',
  'x-request-id',
]
const KEPT_LENGTH = 200

/** A cookie with no `=` is all value. */
const cookieNames = (cookies: string | string[]) =>
  [cookies]
    .flat()
    .map((cookie) => `${/^[^=;]*=/.exec(cookie)?.[0] ?? ''}${MASK}`)
    .join(', ')

/** The few headers of an answer that are worth storing, made safe to store and show. */
export function keepHeaders(headers: IncomingHttpHeaders, conceal: readonly string[]): Record<string, string> {
  const kept = KEPT_NAMES.flatMap((name) => {
    const value = headers[name]
    if (!value) return []
    const text = name === 'set-cookie' ? cookieNames(value) : String(value)
    return [[name, storableText(maskText(text, conceal, KEPT_LENGTH))] as const]
  })
  return Object.fromEntries(kept)
}
