import type { EndpointChanges } from '@/lib/contract/endpoints'
import { fieldProblem } from '@/lib/contract/problem'
import { findHeaderFault } from '@/lib/webhooks/egress/check-headers'
import { parseEndpointUrl } from '@/lib/webhooks/egress/parse-url'
import { runtime } from '@/lib/system/runtime'

/** Refuses a URL that is not a well-formed HTTPS one. */
export function readUrl(text: string) {
  const parsed = parseEndpointUrl(text)
  if (!parsed.ok) throw fieldProblem(parsed.code, 'url', parsed.detail, parsed.reason)
  return { url: parsed.url, basic: parsed.credentials }
}

/** Refuses a host that is not public. It looks the name up, so call it outside any transaction. */
export async function checkUrl(url: string) {
  const host = await runtime().egress.checkHost(url)
  if (!host.ok) throw fieldProblem(host.code, 'url', host.detail, host.reason)
}

/** Refuses a URL that we would never deliver to. */
export async function vetUrl(text: string) {
  const address = readUrl(text)
  await checkUrl(address.url)
  return address
}

/** Refuses a header that we set ourselves, or that HTTP cannot carry. */
export function vetHeaders(given: EndpointChanges['headers']) {
  if (!given) return undefined
  const headers = Object.fromEntries(Object.entries(given).map(([name, value]) => [name.trim(), value]))
  const fault = findHeaderFault(headers)
  if (fault) throw fieldProblem('header_invalid', `headers.${fault.name}`, fault.detail)
  return headers
}

export type VettedUrl = Awaited<ReturnType<typeof vetUrl>>
