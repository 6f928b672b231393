import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { limits } from '@/lib/contract/limits'
import { API_BASE } from '@/lib/contract/operation'
import { Problem } from '@/lib/contract/problem'
import { answerProblem } from '@/lib/service/http/answer-error'
import type { ApiAnswer } from '@/lib/service/http/exchange'
import { SMALL_BODY_BYTES, tooLarge } from '@/lib/service/http/read-json'
import { hotRoutes } from './hot-routes'
import { matchOperations } from './match-operation'
import { securePage } from './secure-page'

export function send(response: ServerResponse, { status, headers, body = '' }: ApiAnswer) {
  response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) }).end(body)
}

function tryMatching(path: string) {
  try {
    return matchOperations(path)
  } catch {
    return []
  }
}

/** Answers a call that is hot or fits no operation. Any other is left to Next. */
function answerApi(request: IncomingMessage, given: string, query: string): ApiAnswer | Promise<ApiAnswer> | undefined {
  const path = given.replace(/\/$/, '')
  const matches = tryMatching(path)
  if (!matches.length)
    return answerProblem(new Problem('not_found', `There is no such route. See ${API_BASE}/openapi.json.`))
  const match = matches.find(({ operation }) => operation.method === request.method?.toLowerCase())
  if (!match) {
    const allow = matches.map(({ operation }) => operation.method.toUpperCase()).join(', ')
    const answer = answerProblem(new Problem('method_not_allowed', `This route takes ${allow}.`))
    return { ...answer, headers: { ...answer.headers, allow } }
  }
  request.url = path + query
  return hotRoutes
    .find(({ operation }) => operation === match.operation)
    ?.answer({
      header: (name) => request.headers[name] as string | undefined,
      params: match.params,
      query: new URLSearchParams(query),
      body: () => request,
    })
}

function answerAhead(request: IncomingMessage) {
  if (Number(request.headers['content-length']) > limits.requestBytes) return answerProblem(tooLarge())
  const [path = '', query = ''] = (request.url ?? '').split(/(\?.*)/s)
  if (path.startsWith(`${API_BASE}/`)) return answerApi(request, path, query)
  // Outside the API, libraries read bodies with no limit, so the size must be known beforehand.
  if (request.headers['transfer-encoding'])
    return answerProblem(new Problem('length_required', 'Send a Content-Length.'))
  if (path !== '/api/inngest' && Number(request.headers['content-length']) > SMALL_BODY_BYTES)
    return answerProblem(new Problem('too_large', `A form may be up to ${SMALL_BODY_BYTES / 1024} KiB.`))
}

/** What stands in front of Next: the limits, the hot routes and the security headers. */
export const dispatchTo =
  (next: RequestListener, dev: boolean): RequestListener =>
  async (request, response) => {
    const answer = answerAhead(request)
    if (answer) return send(response, await answer)
    securePage(request, response, dev)
    next(request, response)
  }
