type Status = { status: number }

const pass = <Values>(say: (values: Values) => string) => ({ passed: true, say })
const fail = <Values>(say: (values: Values) => string) => ({ passed: false, say })

const FINDINGS = {
  skipped: fail<object>(() => 'Not checked. Fix the failure above first.'),
  unreachable: fail<{ error_code: string }>(
    ({ error_code }) =>
      `The connection failed (${error_code}). See that the server is running, and that its port is right and open.`,
  ),
  timeout: fail<object>(
    () => 'No answer came in time. See that no firewall drops the connection, and answer before doing slow work.',
  ),
  accepted: pass<Status>(({ status }) => `A signed event was accepted with ${status}.`),
  redirected: fail<Status & { location: string }>(
    ({ status, location }) =>
      `The answer was a ${status} redirect to "${location}". Redirects are not followed: use the final URL.`,
  ),
  csrf: fail<Status>(
    ({ status }) => `CSRF protection answered ${status}. Exempt this route from it: in Django, with @csrf_exempt.`,
  ),
  not_found: fail<Status>(
    ({ status }) => `The answer was ${status}. Check the URL's path, and that the route takes POST.`,
  ),
  rejected: fail<Status>(
    ({ status }) =>
      `A signed event was refused with ${status}. Use this endpoint's whole secret, with its prefix, verify the raw ` +
      "body before any JSON parsing, and check the server's clock (and, in Django, ALLOWED_HOSTS).",
  ),
  server_error: fail<Status>(
    ({ status }) =>
      `The answer was ${status}. Read the server's log. Common causes: no secret, a body parsed too early, or an id ` +
      "column that is not a signed 64-bit integer (this event's id is negative).",
  ),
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

export interface Finding {
  passed: boolean
  detail: string
  code: Code
  values: Record<string, string | number>
}

/** What a check saw, as a verdict, a sentence with the fix, and a code and values from which to translate it. */
export function finding<Of extends Code>(code: Of, values: ValuesOf<Of> & Finding['values']): Finding {
  const { passed, say } = FINDINGS[code] as { passed: boolean; say: (values: ValuesOf<Of>) => string }
  return { passed, detail: say(values), code, values }
}
