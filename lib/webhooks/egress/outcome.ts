import type { Attempt } from '@/lib/contract/deliveries'
import { isWall } from '@/sdk/node/src/diagnosis/cause-of-answer'
import type { Failure, FailureKind } from './classify-failure'
import { keepHeaders } from './keep-headers'
import type { Exchange, Post } from './post-once'
import { readAnswer, type Answer, type AnswerHead } from './read-answer'

/** How a request went, beyond its result. It is stored as it is. */
export type Trace = Partial<Pick<Attempt, 'stage' | 'timings' | 'response_headers' | 'repeated_for'>> &
  Pick<Failure, 'issuer'>

export interface Outcome {
  ip: string | null
  statusCode: number | null
  responseBody: string | null
  error: Answer['error'] | FailureKind
  /** Node's code for the failure, such as CERT_HAS_EXPIRED or ECONNREFUSED. */
  errorCode: string | null
  location: string | null
  retryAfter: string | null
  /** Absent from the usual case, which must stay cheap: one request, delivered on a kept-alive connection. */
  trace?: Trace
  /** For its turn to connect, before the request began. */
  waitedMs?: number
}

export function answered(exchange: Exchange, response: AnswerHead, body: Buffer, conceal: Post['conceal']): Outcome {
  const { ip, reusedSocket, clock } = exchange
  const outcome: Outcome = Object.assign(readAnswer(response, body, conceal), { ip, errorCode: null })
  if (outcome.error || isWall({ response_headers: response.headers, response_body: outcome.responseBody })) {
    const stage = outcome.error && 'answer'
    outcome.trace = { stage, timings: clock.read(), response_headers: keepHeaders(response.headers, conceal) }
  } else if (!reusedSocket) {
    outcome.trace = { timings: clock.read() }
  }
  return outcome
}

export function unanswered({ issuer, ...failure }: Failure, stages: Trace): Outcome {
  const trace = issuer ? { ...stages, issuer } : stages
  return { ...failure, statusCode: null, responseBody: null, location: null, retryAfter: null, trace }
}

/** Notes on a request's outcome why others went before it. */
export function noteRepeat(outcome: Outcome, reasons: Attempt['repeated_for']): Outcome {
  const { trace } = outcome
  return { ...outcome, trace: { ...trace, repeated_for: [...reasons, ...(trace?.repeated_for ?? [])] } }
}

/** An outcome, or a stored attempt, under the names that the API and the diagnosis use. */
export const evidenceOf = (url: string, outcome: Omit<Outcome, 'retryAfter'>) => ({
  url,
  ip: outcome.ip,
  stage: outcome.trace?.stage ?? null,
  status_code: outcome.statusCode,
  response_headers: outcome.trace?.response_headers ?? null,
  response_body: outcome.responseBody,
  location: outcome.location,
  error: outcome.error,
  error_code: outcome.errorCode,
  issuer: outcome.trace?.issuer ?? null,
})
