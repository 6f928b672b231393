import { STATUS_CODES } from 'node:http'
import { isProblem, Problem, problemStatuses, type ProblemBody } from '@/lib/contract/problem'
import { isOveruse } from '@/lib/system/connection-queue'
import { isDatabaseAway } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { jsonAnswer, type ApiAnswer } from './exchange'
import { piledUp } from './limit-queue'

export function presentProblem({ code, message, extra }: Problem): ProblemBody {
  const status = problemStatuses[code]
  return { type: 'about:blank', title: STATUS_CODES[status]!, status, code, detail: message, errors: extra.errors }
}

export function answerProblem(problem: Problem): ApiAnswer {
  const { extra } = problem
  const status = problemStatuses[problem.code]
  const answer = jsonAnswer(status, presentProblem(problem))
  answer.headers['content-type'] = 'application/problem+json'
  if (status === 401) answer.headers['www-authenticate'] = 'Bearer'
  if (extra.retryAfterSeconds) answer.headers['retry-after'] = String(extra.retryAfterSeconds)
  return answer
}

/** Turns whatever a route threw into problem+json. A fault of ours is logged, and its text is kept from the caller. */
export function answerError(error: unknown, operationId: string) {
  if (isProblem(error)) return answerProblem(error)
  if (isOveruse(error)) return answerProblem(piledUp())
  runtime().log.error({ err: error, operation: operationId }, 'request failed')
  return answerProblem(
    isDatabaseAway(error)
      ? new Problem('unavailable', 'The database is away. Try again shortly.', { retryAfterSeconds: 1 })
      : new Problem('internal_error', 'Something went wrong on our side. It has been logged.'),
  )
}
