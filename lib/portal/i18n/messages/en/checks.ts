export const checks = {
  title: 'Check my endpoint',
  description:
    'We look at the certificate, then send a few <code>webhook.test</code> requests, good and forged. They stay out of your deliveries and do not affect the endpoint’s health.',
  run: 'Run the check',
  summary: '{failures, plural, =0 {All checks passed} one {# problem} other {# problems}}',
  verdicts: { passed: 'Passed', warning: 'Warning', failed: 'Failed', skipped: 'Skipped' },
  names: {
    name: 'The name resolves',
    address: 'The address is allowed',
    certificate: 'The certificate is valid',
    valid_event: 'Accepts a signed event',
    raw_body: 'Verifies the raw body',
    repeat: 'Accepts a repeat',
    forged: 'Refuses a forged signature',
    stale: 'Refuses an old signature',
    unsigned: 'Refuses an unsigned request',
    speed: 'Answers quickly',
  },
  findings: {
    skipped: 'Fix the failure above first.',
    not_judged: 'Not judged while a forged signature is accepted too.',
    name_resolves: '<code>{host}</code>',
    address_allowed: '<code>{addresses}</code>',
    our_fault: 'Our own way out to the internet is not working. Your endpoint may be fine: try again later.',
    certificate_valid: 'Issued by <code>{issuer}</code>, valid until <expiry></expiry>',
    certificate_expiring:
      'It expires on <expiry></expiry>, {days, plural, =0 {in less than a day} one {in # day} other {in # days}}. See that it is renewed.',
    accepted: 'Answered {status}.',
    body_intact: 'Cyrillic, emoji and JSON escapes got through.',
    body_parsed:
      'An event with Cyrillic, an emoji and JSON escapes got {status}. Verify the bytes as they came, not JSON parsed and written again, and see that your database can store an emoji.',
    repeat_accepted: 'Answered {status}.',
    repeat_rejected:
      'A repeat got {status}, so we would keep sending it. Answer 2xx to an <code>id</code> that you already have.',
    refused: 'Answered {status}.',
    forged_accepted:
      'A wrong signature got {status}, so anyone can send you events. Verify <code>X-Whiteboard-Signature</code>, and answer 400 if it does not match.',
    stale_accepted:
      'An old signature got {status}, so a captured request can be replayed. Answer 400 if <code>t</code> is more than 5 minutes from your clock.',
    unsigned_accepted:
      'A request with no signature got {status}. Answer 400 when the header is missing. In PHP, a warning printed before <code>http_response_code()</code> turns the answer into 200.',
    refusal_unclear: '{status} is not a clear refusal. Catch the failed verification, and answer 400.',
    fast: '{ms, number} ms',
    slow: 'It took {ms, number} ms, and may run out of time under load. Store the event, answer at once, and do the work in the background.',
  },
  unseen: {
    title: 'What we cannot see from outside',
    text: 'Whether you store an event before answering, handle each <code>id</code> only once, order events by <code>created_at</code>, and compare signatures in constant time. Check these in your code.',
  },
}
