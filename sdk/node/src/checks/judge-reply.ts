import { finding, type Finding } from './findings'

export interface Answer {
  status: number
  body: string
  location: string | null
  ms: number
}

/** An answer, or why none came: `timeout`, or a code such as `ECONNREFUSED`. */
export type Reply = Answer | { status: null; error: string }

export const isAccepted = (reply: Reply): reply is Answer =>
  reply.status !== null && reply.status >= 200 && reply.status < 300

/** A 429 says "later", not "no". */
export const isRefused = ({ status }: Reply) => status !== null && status >= 400 && status < 500 && status !== 429

export const judgeSilence = (error: string): Finding =>
  error === 'timeout' ? finding('timeout', {}) : finding('unreachable', { error_code: error })

/** What the reply to a rightly signed event says about the receiver. */
export function judgeDelivery(reply: Reply): Finding {
  if (reply.status === null) return judgeSilence(reply.error)
  const { status, body, location } = reply
  if (status >= 200 && status < 300) return finding('accepted', { status })
  if (status >= 300 && status < 400) return finding('redirected', { status, location: location ?? '' })
  // 419 is how Laravel refuses a request that has no CSRF token.
  if (status === 419 || (status === 403 && /csrf/i.test(body))) return finding('csrf', { status })
  if (status === 404 || status === 405) return finding('not_found', { status })
  return finding(isRefused(reply) ? 'rejected' : 'server_error', { status })
}
