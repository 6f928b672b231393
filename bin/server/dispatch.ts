import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http'
import { API_BASE } from '@/lib/contract/operation'
import { Problem } from '@/lib/contract/problem'
import { answerProblem } from '@/lib/service/http/answer-error'
import type { ApiAnswer } from '@/lib/service/http/exchange'
import { refuseOutsized } from '@/lib/service/http/refuse-outsized'
import { hotRoutes } from './hot-routes'
import { matchOperations } from './match-operation'

export function send(response: ServerResponse, { status, headers, body = '' }: ApiAnswer) {
  response.writeHead(status, Object.assign({ 'content-length': Buffer.byteLength(body) }, headers)).end(body)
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
  const method = request.method?.toLowerCase()
  const match = matches.find(({ operation }) => operation.method === method)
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
  const [path = '', query = ''] = (request.url ?? '').split(/(\?.*)/s)
  const refusal = refuseOutsized(path, (name) => request.headers[name] as string | undefined)
  return refusal ?? (path.startsWith(`${API_BASE}/`) ? answerApi(request, path, query) : undefined)
}

/** What stands in front of Next: the limits and the hot routes. */
export const dispatchTo =
  (next: RequestListener): RequestListener =>
  (request, response) => {
    const answer = answerAhead(request)
    if (answer) void Promise.resolve(answer).then((ready) => send(response, ready))
    else next(request, response)
  }
