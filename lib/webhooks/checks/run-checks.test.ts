import { describe, expect, onTestFinished, test } from 'vitest'
import { issueAuthority, issueCertificate, type Identity } from '@/bin/demo/issue-certificates'
import { startReceiver, verifiesWithStripe, type Handler, type Received } from '@/e2e/support/receiver'
import { checkNames, checkReportSchema } from '@/lib/contract/checks'
import { createEgress, type EgressOptions } from '@/lib/webhooks/egress/create-egress'
import type { Target } from '@/lib/webhooks/endpoints/read-target'
import { explainRefusal } from '@/sdk/node/src'
import { runChecks } from './run-checks'

const secret = 'whsec_receiver'
const DAY_MS = 86_400_000
const authority = await issueAuthority('Checks CA')
const inDays = (days: number) => issueCertificate(authority, ['localhost'], new Date(Date.now() + days * DAY_MS))
const goodIdentity = await inDays(90)

const answering =
  (status: (request: Received) => number): Handler =>
  (request, response) =>
    response.writeHead(status(request)).end()

const rightStatus = (request: Received) => (verifiesWithStripe(request, secret) ? 204 : 400)
const right = answering(rightStatus)

interface Setup {
  identity?: Identity
  target?: Partial<Target>
  egress?: Partial<EgressOptions>
  timeoutMs?: number
  stopped?: boolean
}

async function check(handler: Handler, { identity = goodIdentity, timeoutMs = 30_000, ...setup }: Setup = {}) {
  const receiver = await startReceiver(handler, identity)
  const resolve = async () => ['127.0.0.1']
  const egress = createEgress({ allowedCidrs: ['127.0.0.1/32'], ca: authority.cert, resolve, ...setup.egress })
  onTestFinished(() => (egress.close(), receiver.close()))
  if (setup.stopped) await receiver.close()

  const target = { url: receiver.url, headers: {}, conceal: [], secrets: [secret], ...setup.target }
  const { passed, results } = checkReportSchema.parse(await runChecks(egress, target, timeoutMs))
  expect(results.map(({ name }) => name)).toEqual(checkNames)
  const failed = results.filter((result) => !result.passed && result.code !== 'skipped')
  expect(passed).toBe(failed.length === 0)
  const failures = Object.fromEntries(failed.map(({ name, code }) => [name, code]))
  return { failures, results, requests: receiver.requests }
}

test("passes a right receiver, which gets the endpoint's headers and only made-up test events", async () => {
  const { failures, requests } = await check(right, { target: { headers: { 'X-Token': 'abc' } } })
  expect(failures).toEqual({})
  expect(new Set(requests.map(({ event }) => event.id)).size).toBe(5)
  for (const { event, headers } of requests) {
    expect(event.type).toBe('webhook.test')
    expect(event.id).toBeLessThan(0)
    expect(headers).toMatchObject({ 'x-token': 'abc', 'x-whiteboard-delivery': String(event.id) })
  }
})

test.each([{ secrets: ['whsec_other', secret] }, { secrets: [secret, 'whsec_other'] }])(
  'passes a receiver that holds either secret of a rotation',
  async (target) => {
    expect((await check(right, { target })).failures).toEqual({})
  },
)

describe('catches a receiver with', () => {
  const seen = new Set<number>()
  const reason = ({ headers, body }: Received) =>
    explainRefusal({ secret, header: headers['x-whiteboard-signature'], body })?.reason

  test.each<[string, Handler, Record<string, string>]>([
    [
      'no verification',
      answering(() => 204),
      { forged: 'forged_accepted', stale: 'stale_accepted', unsigned: 'unsigned_accepted' },
    ],
    [
      'no age check',
      answering((request) => (reason(request) === 'stale' ? 204 : rightStatus(request))),
      { stale: 'stale_accepted' },
    ],
    [
      'a check only when the header is there',
      answering((request) => (reason(request) === 'missing_header' ? 204 : rightStatus(request))),
      { unsigned: 'unsigned_accepted' },
    ],
    [
      'a parsed body',
      answering(({ headers, event, ...rest }) =>
        rightStatus({ ...rest, headers, event, body: Buffer.from(JSON.stringify(event)) }),
      ),
      { raw_body: 'body_parsed' },
    ],
    [
      'a slow handler',
      (request, response) => setTimeout(right, rightStatus(request) === 204 ? 2100 : 0, request, response),
      { speed: 'slow' },
    ],
    [
      'a 500 on a repeat',
      answering((request) => (seen.has(request.event.id) ? 500 : (seen.add(request.event.id), rightStatus(request)))),
      { repeat: 'repeat_rejected' },
    ],
    [
      'a crash on a bad signature',
      answering((request) => (rightStatus(request) === 204 ? 204 : 500)),
      { forged: 'refusal_unclear', stale: 'refusal_unclear', unsigned: 'refusal_unclear' },
    ],
    ['another secret', answering(() => 400), { valid_event: 'rejected' }],
    ['a wrong path', answering(() => 404), { valid_event: 'not_found' }],
    ['a crash on every event', answering(() => 500), { valid_event: 'server_error' }],
    [
      'a redirect',
      (_, response) => response.writeHead(301, { Location: '/hook/' }).end(),
      { valid_event: 'redirected' },
    ],
    [
      'CSRF protection',
      (_, response) => response.writeHead(403).end('CSRF verification failed'),
      { valid_event: 'csrf' },
    ],
    [
      'a cookie wall',
      (_, response) => response.end('<script>document.cookie = "ok=1"; location.reload()</script>'),
      { valid_event: 'blocked' },
    ],
    [
      'a password',
      (_, response) => response.writeHead(401, { 'WWW-Authenticate': 'Basic' }).end(),
      { valid_event: 'blocked' },
    ],
    [
      'a firewall that dislikes escapes',
      (request, response) =>
        request.body.includes('\\u') ? response.writeHead(406).end('Mod_Security') : right(request, response),
      { raw_body: 'blocked' },
    ],
    ['a dropped connection', (_, response) => response.destroy(), { valid_event: 'unreachable' }],
  ])('%s', async (_fault, handler, failures) => {
    expect((await check(handler)).failures).toEqual(failures)
  })

  test('no answer', async () => {
    // On a loaded machine the handshake itself may be what runs out of time.
    expect(Object.values((await check(() => {}, { timeoutMs: 1000 })).failures)).toEqual(['timeout'])
  })
})

test('does not say that a receiver which takes anything verifies the raw body', async () => {
  const { results } = await check(answering(() => 204))
  expect(results.find(({ name }) => name === 'raw_body')).toMatchObject({ passed: false, code: 'skipped' })
})

describe('sends nothing to', () => {
  const unknownName = () => Promise.reject(Object.assign(new Error('no such name'), { code: 'ENOTFOUND' }))
  const under = async (issuer: Promise<Identity>) => ({ identity: await issueCertificate(await issuer, ['localhost']) })

  test.each<[string, string, () => Promise<Setup>]>([
    ['name', 'name_unresolvable', async () => ({ egress: { resolve: unknownName } })],
    ['address', 'address_not_public', async () => ({ egress: { allowedCidrs: [] } })],
    ['certificate', 'unreachable', async () => ({ stopped: true })],
    ['certificate', 'certificate_expired', async () => ({ identity: await inDays(-1) })],
    [
      'certificate',
      'certificate_wrong_host',
      async () => ({ identity: await issueCertificate(authority, ['h.test']) }),
    ],
    ['certificate', 'certificate_incomplete_chain', () => under(issueAuthority('Intermediate', authority))],
    ['certificate', 'certificate_untrusted', async () => ({ identity: await issueAuthority('localhost') })],
  ])('an endpoint whose %s check finds %s', async (name, code, setup) => {
    const { failures, results, requests } = await check(right, await setup())
    expect(failures).toEqual({ [name]: code })
    expect(results.at(-1)).toMatchObject({ passed: false, code: 'skipped' })
    expect(requests).toEqual([])
  })
})

test('warns of a certificate that expires soon', async () => {
  const { failures, results } = await check(right, { identity: await inDays(3.5) })
  expect(failures).toEqual({})
  expect(results[2]).toMatchObject({ code: 'certificate_expiring', values: { days: 3 } })
})
