import { limits } from '@/lib/contract/limits'
import { API_BASE } from '@/lib/contract/operation'
import { Problem } from '@/lib/contract/problem'
import { answerProblem } from './answer-error'
import { SMALL_BODY_BYTES } from './body-memory'
import type { ApiRequest } from './exchange'
import { tooLarge } from './read-body'

/** Judges a request's size by its headers alone. */
export function refuseOutsized(path: string, header: ApiRequest['header']) {
  const length = Number(header('content-length'))
  if (length > limits.requestBytes) return answerProblem(tooLarge())
  if (path.startsWith(`${API_BASE}/`)) return
  // Outside the API, libraries read bodies with no limit, so the size must be known beforehand.
  if (header('transfer-encoding')) return answerProblem(new Problem('length_required', 'Send a Content-Length.'))
  if (path !== '/api/inngest' && length > SMALL_BODY_BYTES) {
    return answerProblem(new Problem('too_large', `A form may be up to ${SMALL_BODY_BYTES / 1024} KiB.`))
  }
}
