import type { Diagnosis } from '../diagnosis/diagnose'

type Status = { status: number }

const pass = <Values>(say: (values: Values) => string) => ({ passed: true, say })
const fail = <Values>(say: (values: Values) => string) => ({ passed: false, say })

const FINDINGS = {
  skipped: fail<{ until?: 'forged' }>(({ until }) =>
    until ? 'Not judged while a forged signature is accepted too.' : 'Not checked. Fix the failure above first.',
  ),
  accepted: pass<Status>(({ status }) => `A signed event was accepted with ${status}.`),
  body_intact: pass<object>(() => 'The signature is checked on the raw body.'),
  body_parsed: fail<Status>(
    ({ status }) =>
      `A signed event with Cyrillic, an emoji and JSON escapes got ${status}. Verify the raw bytes, not JSON that ` +
      'was parsed and written again, and see that your database can store an emoji.',
  ),
  repeat_accepted: pass<Status>(({ status }) => `A repeat was accepted with ${status}.`),
  repeat_rejected: fail<Status>(
    ({ status }) =>
      `A repeat got ${status}, so it would be sent again and again. Answer 2xx to an id you already have.`,
  ),
  refused: pass<Status>(({ status }) => `Refused with ${status}.`),
  forged_accepted: fail<Status>(
    ({ status }) =>
      `An event with a wrong signature got ${status}: anyone can send you events. Verify X-Whiteboard-Signature, ` +
      'and answer 400 if it does not match.',
  ),
  stale_accepted: fail<Status>(
    ({ status }) =>
      `An event signed 10 minutes ago got ${status}: a captured request can be replayed. Answer 400 if t is more ` +
      'than 300 seconds from your clock.',
  ),
  unsigned_accepted: fail<Status>(
    ({ status }) =>
      `An event with no signature got ${status}. Answer 400 if the header is missing. In PHP, a warning printed ` +
      'before http_response_code() turns the answer into 200.',
  ),
  refusal_unclear: fail<Status>(
    ({ status }) => `The answer was ${status}, which is no clear refusal. Catch the failed check, and answer 400.`,
  ),
  fast: pass<{ ms: number }>(({ ms }) => `Answered in ${ms} ms.`),
  slow: fail<{ ms: number }>(
    ({ ms }) =>
      `The answer took ${ms} ms, and under load it may pass the time limit. Store the event, answer at once, and ` +
      'do the work in the background.',
  ),
}

type Code = keyof typeof FINDINGS
type ValuesOf<Of extends Code> = Parameters<(typeof FINDINGS)[Of]['say']>[0]

/** The codes of the failures that a diagnosis explains. */
export type DiagnosedCode =
  'unreachable' | 'timeout' | 'redirected' | 'blocked' | 'csrf' | 'not_found' | 'rejected' | 'server_error'

export interface Finding {
  passed: boolean
  detail: string
  code: Code | DiagnosedCode
  values: Record<string, string | number>
  diagnosis?: Diagnosis
}

/** What a check saw, as a verdict, a sentence with the fix, and a code and values from which to translate it. */
export function finding<Of extends Code>(code: Of, values: ValuesOf<Of> & Finding['values']): Finding {
  const { passed, say } = FINDINGS[code] as { passed: boolean; say: (values: ValuesOf<Of>) => string }
  return { passed, detail: say(values), code, values }
}
