import { createHmac, randomBytes } from 'node:crypto'

export const SIGNATURE_HEADER = 'X-Whiteboard-Signature'

export const unixTime = () => Math.floor(Date.now() / 1000)

export const makeSecret = () => `whsec_${randomBytes(24).toString('hex')}`

export function requireSecret(secret: unknown): string {
  const key = typeof secret === 'string' ? secret.trim() : ''
  if (!key) {
    throw new TypeError("The webhook secret is missing. Set WB_WEBHOOK_SECRET to your endpoint's secret (whsec_...).")
  }
  return key
}

export function digest(key: string, timestamp: string | number, body: string | Uint8Array): Uint8Array {
  return createHmac('sha256', key).update(`${timestamp}.`).update(body).digest()
}

/** The value of `X-Whiteboard-Signature` for a body, as of `now` (Unix seconds). For your own tests. */
export function signWebhook(request: { secret: string; body: string | Uint8Array; now?: number }): string {
  const timestamp = Math.floor(request.now ?? unixTime())
  const signature = digest(requireSecret(request.secret), timestamp, request.body)
  return `t=${timestamp},v1=${Buffer.from(signature).toString('hex')}`
}

/** Every header of a webhook but its signature. */
export function eventHeaders(event: { id: number; type: string }): Record<string, string> {
  return {
    'Content-Type': 'application/json',
    Accept: '*/*',
    'User-Agent': 'WhiteboardStudio-Webhooks/1.0',
    'X-Whiteboard-Event': event.type,
    'X-Whiteboard-Delivery': String(event.id),
  }
}

/** An event as the request that would carry it now. */
export function signedRequest(secret: string, event: { id: number; type: string }) {
  const body = JSON.stringify(event)
  const headers: Record<string, string> = { ...eventHeaders(event), [SIGNATURE_HEADER]: signWebhook({ secret, body }) }
  return { headers, body }
}
