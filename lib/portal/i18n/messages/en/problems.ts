import type { ProblemCode } from '@/lib/contract/problem'

export const problems = {
  codes: {
    network: 'The service did not answer. Check your connection and try again.',
    invalid_json: 'The request could not be read. Reload the page and try again.',
    unauthorized: 'Your sign-in has ended. Sign in again to go on.',
    forbidden: 'You are not allowed to do this.',
    foreign_origin: 'This page is open at an address that the service does not know. Open it at its usual address.',
    not_found: 'This does not exist, or no longer does.',
    method_not_allowed: 'The service does not know this request. Reload the page and try again.',
    request_timeout: 'The request took too long to arrive. Try again.',
    account_exists: 'This email address already has an account.',
    balance_too_low: 'That would take the balance below zero.',
    balance_unmetered: 'This partner has no balance yet. Set one first.',
    endpoint_deleted: 'The endpoint has been deleted, so there is nowhere to send this.',
    idempotency_conflict: 'This was already done with other values. Reload the page.',
    partner_changed: 'Another tab has switched to a different partner. Reload the page to go on.',
    partner_exists: 'A partner with this id already exists.',
    refund_too_large: 'That is more than the session was charged, less its refunds so far.',
    rotation_in_progress: 'The previous secret is still in use. Wait until it expires, or replace the secret at once.',
    session_overlaps: 'A reported session already covers that time.',
    length_required: 'The request arrived without its length. Try again.',
    too_large: 'The request is too large.',
    unsupported_encoding: 'The request is compressed in a way that we do not read.',
    credentials_required:
      'Saved passwords and header values are never sent to another host. Type them again, or remove them.',
    header_invalid:
      'This header cannot be sent. Use Latin letters, digits and punctuation on one line, and no name twice. Headers that we set, such as <code>Host</code> and <code>X-Whiteboard-Signature</code>, cannot be changed.',
    invalid_request: 'Some values are not valid. Check them and try again.',
    link_invalid: 'This link has expired or was already used. Ask for a new one.',
    sample_needs_sandbox: 'Samples go only to a sandbox endpoint.',
    too_many_endpoints: 'You already have {endpoints} endpoints, which is the limit. Delete one first.',
    url_invalid: 'Enter a whole URL that starts with <code>https://</code>.',
    url_not_https:
      'Only <code>https://</code> URLs are accepted. To try a receiver on your own computer, use <code>whiteboard listen</code>.',
    url_not_public:
      'This URL leads to a private network, which we do not send to. Give a public address, or use <code>whiteboard listen</code> on your own computer.',
    url_unresolvable: 'This host name was not found in DNS. Check its spelling and its A or AAAA record.',
    wrong_password: 'The password is wrong.',
    rate_limited: 'Too many requests. Wait a little and try again.',
    internal_error: 'Something broke on our side. Try again in a moment.',
    unavailable: 'The service is unavailable for the moment. Try again shortly.',
  } satisfies Record<ProblemCode | 'network', string>,
  faults: {
    required: 'Fill this in.',
    too_big: 'This is too long or too large.',
    too_small: 'This is too short or too small.',
    invalid: 'This value is not valid.',
  },
}
