import { WhiteboardApiError, type Problem } from './api-error'

const LONGEST_RETRY_AFTER_MS = 60_000

interface Outgoing {
  method: string
  headers: Record<string, string>
  body?: string
  signal: AbortSignal
}

export interface Incoming {
  status: number
  header(name: 'content-type' | 'retry-after' | 'date'): string | undefined
  body: Uint8Array
}

/** Makes one request. It follows no redirect, which would turn a POST into a GET, and seem to succeed. */
export type Transport = (url: URL, request: Outgoing) => Promise<Incoming>

/** Where requests go, and as whom. */
export interface Connection {
  /** The service's address, up to and with `/api/v1`. */
  root: string
  headers(): Record<string, string>
  transport: Transport
}

export function readRoot(given: string | undefined) {
  const baseUrl = (given ?? process.env.WB_API_URL ?? '').trim()
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl)) {
    throw new TypeError("Set WB_API_URL to the service's address, starting with https:// or http://.")
  }
  return `${baseUrl.replace(/(\/api\/v1)?\/*$/, '')}/api/v1`
}

/** `advice` is thrown if there is no key, or one that no header can carry. */
export function authorize(key: string | undefined, advice: string) {
  if (!/^[!-~]+$/.test(key?.trim() ?? '')) throw new TypeError(advice)
  return { Authorization: `Bearer ${key!.trim()}` }
}

export const send = (
  { headers, transport }: Connection,
  method: string,
  url: URL,
  signal: AbortSignal,
  body?: string,
) => transport(url, { method, headers: { ...headers(), 'Content-Type': 'application/json' }, body, signal })

const parse = (body: Uint8Array): unknown => JSON.parse(new TextDecoder().decode(body))

export const succeeded = ({ status }: Incoming) => status >= 200 && status < 300

/** The JSON of a successful answer. Any other is thrown as a `WhiteboardApiError`. */
export function readJson(url: URL, answer: Incoming): unknown {
  if (succeeded(answer) && !answer.body.length) return undefined
  if (succeeded(answer) && answer.header('content-type')?.includes('json')) return parse(answer.body)
  throw errorOf(url, answer)
}

export function errorOf(url: URL, { status, header, body }: Incoming) {
  const waitMs = readRetryAfter(header('retry-after') ?? '')
  if (header('content-type')?.includes('problem+json')) {
    const { code, detail, errors } = parse(body) as Problem
    return new WhiteboardApiError(status, code, detail, errors, waitMs)
  }
  const message = `${url.origin}${url.pathname} answered ${status}, but not as the API does. Is that the service's address?`
  return new WhiteboardApiError(status, 'unexpected_answer', message, [], waitMs)
}

function readRetryAfter(value: string) {
  const waitMs = /^\d+$/.test(value) ? 1000 * Number(value) : Date.parse(value) - Date.now()
  return waitMs > 0 ? Math.min(waitMs, LONGEST_RETRY_AFTER_MS) : undefined
}
