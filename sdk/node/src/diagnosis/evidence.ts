import type { Stage } from './stages'

/** What was seen of one request, under the names that the API gives an attempt's fields. */
export interface Evidence {
  url: string
  ip?: string | null
  /** Where it failed. Attempts from before stages were kept have none. */
  stage?: Stage | null
  /** Why no answer came: `timeout`, `dns`, `blocked_address`, `connection` or `tls`. */
  error?: string | null
  error_code?: string | null
  /** The authority in which a refused certificate's chain ends. */
  issuer?: string | null
  status_code?: number | null
  location?: string | null
  /** By lower-case name. */
  response_headers?: Record<string, string | string[] | undefined> | null
  response_body?: string | null
  /** The event was a made-up one, with a negative id. */
  negative_id?: boolean
}

export const isSuccess = (status?: number | null) => !!status && status >= 200 && status < 300

/** A server that speaks only HTTP/2 opens with a SETTINGS or GOAWAY frame, which Node's parser calls mere garbage. */
export function errorCodeOf({ code, rawPacket }: { code?: string; rawPacket?: Uint8Array }) {
  const isFrame = rawPacket?.[0] === 0 && rawPacket[1] === 0 && [4, 7].includes(rawPacket[3] ?? 0)
  return isFrame ? 'HTTP2_FRAME' : (code ?? null)
}

export const isTlsFailure = (code: string | null, socket: object | null) =>
  Boolean(socket && 'authorizationError' in socket && socket.authorizationError) ||
  /^(ERR_SSL_|ERR_TLS_|EPROTO$)/.test(code ?? '')
