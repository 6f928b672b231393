import { IDEMPOTENCY_HEADER, limits } from '@/lib/contract/limits'
import { fieldProblem } from '@/lib/contract/problem'
import type { ApiRequest } from './exchange'

export function readIdempotencyKey({ header }: ApiRequest) {
  // The IETF's draft puts the key in quotes, and most clients do not.
  const key = header(IDEMPOTENCY_HEADER.toLowerCase())?.replace(/^"(.*)"$/, '$1')
  if (!key) return undefined
  if (key.length <= limits.idempotencyKeyLength) return key
  throw fieldProblem('invalid_request', IDEMPOTENCY_HEADER, `must be at most ${limits.idempotencyKeyLength} characters`)
}
