import { timingSafeEqual } from 'node:crypto'
import { types } from 'node:util'
import type { WebhookEvent } from './events'
import { digest, requireSecret, unixTime } from './signature'

const TOLERANCE_SECONDS = 300

const utf8 = new TextDecoder('utf-8', { fatal: true })

const REFUSALS = {
  missing_header: 'The request has no X-Whiteboard-Signature header.',
  malformed_header: 'The X-Whiteboard-Signature header is not of the form t=<Unix time>,v1=<64 hex digits>.',
  missing_body: "The body is empty. In Express, put express.raw({ type: 'application/json' }) on the route.",
  signature_mismatch: "No signature matches. Use this endpoint's secret, and the body exactly as it arrived.",
  stale:
    "The signature is right, but its time is over 5 minutes from this machine's clock: a replay, or a wrong clock.",
  malformed_body: 'The signature is right, but the body is not an event.',
}

export type RefusalReason = keyof typeof REFUSALS

export interface Refusal {
  reason: RefusalReason
  /** A sentence for your log. It holds nothing from the request, and no secret. */
  message: string
}

export interface WebhookRequest {
  /** The endpoint's secret, `whsec_` included. Throws if there is none. */
  secret: string | undefined
  /** The value of `X-Whiteboard-Signature`. */
  header: string | string[] | null | undefined
  /** The body as it arrived, before any JSON parsing. */
  body: string | Uint8Array | ArrayBuffer | null | undefined
  /** The time to judge by, in Unix seconds. For tests. */
  now?: number
}

/** The event, or `null` if the request is forged, stale or malformed. Throws only on a mistake in the calling code. */
export function parseWebhook(request: WebhookRequest): WebhookEvent | null {
  const verdict = verify(request)
  return typeof verdict === 'string' ? null : verdict
}

/** Why `parseWebhook` refuses this request, or `null` if it does not. */
export function explainRefusal(request: WebhookRequest): Refusal | null {
  const verdict = verify(request)
  return typeof verdict === 'string' ? { reason: verdict, message: REFUSALS[verdict] } : null
}

function verify({ secret, header, body, now = unixTime() }: WebhookRequest): WebhookEvent | RefusalReason {
  const key = requireSecret(secret)
  const bytes = rawBytes(body)
  const fields = String(header ?? '').trim()
  if (!fields) return 'missing_header'
  const [timestamp] = valuesOf(fields, /^t=(\d{1,15})$/)
  const signatures = valuesOf(fields, /^v1=([\da-fA-F]{64})$/)
  if (!timestamp || signatures.length === 0) return 'malformed_header'

  if (bytes.length === 0) return 'missing_body'
  const expected = digest(key, timestamp, bytes)
  if (!signatures.some((hex) => timingSafeEqual(Buffer.from(hex, 'hex'), expected))) return 'signature_mismatch'
  if (!(Math.abs(now - Number(timestamp)) <= TOLERANCE_SECONDS)) return 'stale'
  return readEvent(bytes) ?? 'malformed_body'
}

function valuesOf(header: string, pattern: RegExp): string[] {
  return header
    .split(',')
    .map((field) => pattern.exec(field.trim())?.[1])
    .filter((value) => value !== undefined)
}

function rawBytes(body: WebhookRequest['body']): Uint8Array {
  if (typeof body === 'string') return Buffer.from(body)
  // `instanceof` fails under Jest, whose tests have globals of their own.
  if (types.isUint8Array(body)) return body
  if (types.isAnyArrayBuffer(body)) return new Uint8Array(body)
  // Express leaves nothing, or {}, when the content type is another: the sender's fault, not the programmer's.
  if (body === undefined || body === null || (isRecord(body) && Object.keys(body).length === 0)) return new Uint8Array()
  throw new TypeError(
    'The webhook body is not raw bytes or text, so its signature cannot be checked. In Express, put ' +
      "express.raw({ type: 'application/json' }) on this route, and the route above app.use(express.json()). " +
      'With a Fetch API request, pass await request.text().',
  )
}

function readEvent(bytes: Uint8Array): WebhookEvent | null {
  try {
    const event: unknown = JSON.parse(utf8.decode(bytes))
    return isEvent(event) ? event : null
  } catch {
    return null
  }
}

function isEvent(value: unknown): value is WebhookEvent {
  return (
    isRecord(value) &&
    Number.isInteger(value.id) &&
    typeof value.type === 'string' &&
    typeof value.created_at === 'string' &&
    isRecord(value.data)
  )
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]'
}
