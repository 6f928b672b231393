import type { IncomingMessage } from 'node:http'
import { MIMEType, TextDecoder } from 'node:util'
import { storableText } from '@/lib/contract/fields'
import { maskText, spellingsOf } from './mask-text'

export type AnswerHead = Pick<IncomingMessage, 'statusCode' | 'headers'>

export interface Answer {
  statusCode: number
  responseBody: string
  error: null | 'http_status' | 'redirect'
  location: string | null
  retryAfter: string | null
}

export const KEPT_BYTES = 4096
const KEPT_LOCATION = 2048

/** How much of a body to read: what we keep, and enough beyond it to recognise a concealed value that the cut splits. */
export function bytesToRead(conceal: readonly string[]): number {
  return KEPT_BYTES + 2 * Math.max(0, ...conceal.flatMap(spellingsOf).map((value) => Buffer.byteLength(value)))
}

/** Judges an answer by its status alone, and makes the start of its decompressed body safe to store and show. */
export function readAnswer(response: AnswerHead, body: Buffer, conceal: readonly string[]): Answer {
  const { statusCode = 0, headers } = response
  const statusClass = Math.floor(statusCode / 100)
  // Node reads header bytes as Latin-1; servers that put letters in a Location write them in UTF-8.
  const location = headers.location && Buffer.from(headers.location, 'latin1').toString()
  return {
    statusCode,
    responseBody: body.length > 0 ? readBody(body, headers['content-type'], conceal) : '',
    error: statusClass === 2 ? null : statusClass === 3 ? 'redirect' : 'http_status',
    location: location ? storableText(maskText(location, conceal, KEPT_LOCATION)) : null,
    retryAfter: headers['retry-after'] ?? null,
  }
}

function readBody(bytes: Buffer, contentType: string | undefined, conceal: readonly string[]): string {
  const decoder = decoderFor(contentType)
  // As a stream, the decoder holds back a character that the cut splits.
  const kept = decoder.decode(bytes.subarray(0, KEPT_BYTES), { stream: bytes.length >= KEPT_BYTES })
  const beyond = bytes.length > KEPT_BYTES ? decoder.decode(bytes.subarray(KEPT_BYTES)) : ''
  return storableText(maskText(kept + beyond, conceal, kept.length))
}

function decoderFor(contentType = 'text/plain'): TextDecoder {
  try {
    return new TextDecoder(new MIMEType(contentType).params.get('charset') ?? undefined)
  } catch {
    // A partner's malformed Content-Type must not cost it the attempt's record.
    return new TextDecoder()
  }
}
