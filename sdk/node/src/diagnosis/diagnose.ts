import { advice, plainAdvice, type Cause } from './advice'
import { causeOfAnswer, isWall } from './cause-of-answer'
import { causeOfSilence } from './cause-of-silence'
import { isSuccess, type Evidence } from './evidence'
import { readRedirect } from './read-redirect'

export interface Diagnosis {
  cause: Cause
  /** What was seen and what to do, in English. */
  detail: string
  /** The facts that `detail` quotes. */
  values: Record<string, string | number>
  /** The URL to give the endpoint, where that is the fix. */
  url: string | null
}

/** Why a request did not reach its handler or was not accepted, as far as the evidence shows. Null if all is well. */
export function diagnose(evidence: Evidence): Diagnosis | null {
  const { status_code: status, error, error_code, ip, issuer, location } = evidence
  if (!status) {
    const values = { error_code: error_code ?? error ?? '', ip: ip ?? '', ...(issuer && { issuer }) }
    return explain(causeOfSilence(evidence), values)
  }
  if (isSuccess(status)) return isWall(evidence) ? explain('wallAccepted', { status }) : null
  if (status < 300 || status >= 400 || !location) return explain(causeOfAnswer(status, evidence), { status })
  const { cause, target, usable } = readRedirect(location, evidence)
  return explain(cause, { status, location: target }, usable ? target : null)
}

function explain(cause: Cause, values: Diagnosis['values'], url: string | null = null): Diagnosis {
  return { cause, detail: plainAdvice(advice[cause], values), values, url }
}
