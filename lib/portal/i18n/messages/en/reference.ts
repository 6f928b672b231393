export const reference = {
  required: 'required',
  example: 'Example',
  events: {
    title: 'Event catalog',
    description: 'What we send, and when. To try any of these on your server, <link>add a sandbox endpoint</link>.',
    envelope: 'Every event',
    envelopeText:
      'An event may arrive twice, and in any order unless its endpoint keeps the order. Ignore types and fields that you do not know.',
    fields: {
      id: 'Grows and never repeats. Store it in 64 bits, and drop repeats by it.',
      type: 'One of the types below.',
      created_at: 'When it happened, in UTC. Order events by it, then by <code>id</code>.',
      data: 'The fields of that type.',
    },
    trigger: 'Send this sample to your own computer',
    deliveries: 'Deliveries',
  },
  api: {
    title: 'API reference',
    description: 'What you can do with webhooks in this portal, your backend can do too.',
    openapi: 'OpenAPI document',
    basics: 'Basics',
    baseUrl: 'Base URL',
    auth: 'Authentication',
    authText:
      '<code>Authorization: Bearer wbk_…</code>, with <link>a key from your settings</link>. The examples read it from <code>WB_API_KEY</code>.',
    errors: 'Errors',
    errorsText:
      '<code>application/problem+json</code>, with a stable <code>code</code>, a <code>detail</code> for people, and in <code>errors</code> each field at fault.',
    limits: 'Limits',
    limitsText:
      '{calls} calls a second, and {tests} tests or checks a minute. Past that, 429 with <code>Retry-After</code>.',
    repeats: 'Safe retries',
    repeatsText:
      'A call that makes something takes an <code>Idempotency-Key</code>, such as a UUID. For {hours} hours, a repeat with that key gets the first answer and makes nothing.',
    idFrom: 'First set <code>{variable}</code> to an <code>id</code> from <code>GET {list}</code>.',
    noKey: 'No API key can make this call. An owner does it in <link>Settings</link>.',
    parameters: 'Parameters',
    body: 'Request body',
    answer: 'Answer: {status}',
    file: 'A file.',
    noBody: 'No body.',
    event: 'An event, as in <link>the catalog</link>.',
  },
}
