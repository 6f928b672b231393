import type { Cause } from '../diagnosis/advice'
import { diagnose } from '../diagnosis/diagnose'
import { isSuccess, type Evidence } from '../diagnosis/evidence'
import { finding, type DiagnosedCode, type Finding } from './findings'

export type Reply = Evidence & { ms: number }

export const isAccepted = ({ status_code }: Reply) => isSuccess(status_code)

/** A 429 says "later", not "no". */
export const isRefused = ({ status_code: status }: Evidence) =>
  !!status && status >= 400 && status < 500 && status !== 429

/** `blocked` is whatever answers in the handler's place, and so says nothing of the signature. */
const CODES: Partial<Record<Cause, DiagnosedCode>> = {
  allowedHosts: 'blocked',
  botProtection: 'blocked',
  clientCertificate: 'blocked',
  http2Only: 'blocked',
  nginxLimit: 'blocked',
  otherCredentials: 'blocked',
  passwordWall: 'blocked',
  rateLimited: 'blocked',
  wallAccepted: 'blocked',
  webServerRule: 'blocked',
  djangoCsrf: 'csrf',
  laravelCsrf: 'csrf',
  notFound: 'not_found',
  wrongMethod: 'not_found',
}

function codeOf(cause: Cause, reply: Evidence): DiagnosedCode {
  const { status_code: status, error } = reply
  if (!status) return error === 'timeout' ? 'timeout' : 'unreachable'
  if (status >= 300 && status < 400) return 'redirected'
  return CODES[cause] ?? (isRefused(reply) ? 'rejected' : 'server_error')
}

/** What the reply to a rightly signed event says about the receiver. */
export function judgeDelivery(reply: Evidence): Finding {
  const diagnosis = diagnose(reply)
  if (!diagnosis) return finding('accepted', { status: reply.status_code! })
  const { cause, detail, values } = diagnosis
  return { passed: false, detail, code: codeOf(cause, reply), values, diagnosis }
}
