import { once } from 'node:events'
import { createSecureServer } from 'node:http2'
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net'
import { createServer as createTlsServer } from 'node:tls'
import { expect, onTestFinished, test } from 'vitest'
import { createEgress, type Resolver } from '@/lib/webhooks/egress/create-egress'
import { evidenceOf } from '@/lib/webhooks/egress/outcome'
import { diagnose } from '@/sdk/node/src/diagnosis/diagnose'
import { STAGES } from '@/sdk/node/src/diagnosis/stages'
import { testAuthority } from '../support/certificates'
import { startReceiver } from '../support/receiver'
import { answering } from '../support/receiver-answers'
import { freePort } from '../support/wait'

const { key, cert, caPem } = await testAuthority()

function client(resolve: Resolver = async () => ['127.0.0.1']) {
  const egress = createEgress({ allowedCidrs: ['127.0.0.1/32'], ca: caPem, resolve })
  onTestFinished(egress.close)
  return async (port: number, { host = 'localhost', patienceMs = 30_000 } = {}) => {
    const url = `https://${host}:${port}/`
    const deadline = Date.now() + patienceMs
    const outcome = await egress.post({ url, headers: {}, body: Buffer.from('{}'), deadline, conceal: ['t0ken'] })
    return { trace: outcome.trace, cause: diagnose(evidenceOf(url, outcome))?.cause }
  }
}

async function listen(server: Server) {
  server.on('connection', (socket: Socket) => socket.on('error', () => {}))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return (server.address() as AddressInfo).port
}

const onData = (act: (socket: Socket) => void) => (socket: Socket) =>
  void socket.on('error', () => {}).once('data', () => act(socket))
const afterHello = (act: (socket: Socket) => void) => listen(createServer(onData(act)))
const afterRequest = (act: (socket: Socket) => void) => listen(createTlsServer({ key, cert }, onData(act)))
const SETTINGS_FRAME = Buffer.from('000000040000000000', 'hex')

test.each<[string, string, () => Promise<number>]>([
  ['refused', 'connection', freePort],
  ['handshakeCut', 'handshake', () => afterHello((socket) => socket.resetAndDestroy())],
  ['handshake', 'handshake', () => afterHello((socket) => socket.end('HTTP/1.1 400 Bad Request\r\n\r\n'))],
  ['dropped', 'answer', () => afterRequest((socket) => socket.destroy())],
  ['notHttp', 'answer', () => afterRequest((socket) => socket.end('220 mail\r\n'))],
  ['http2Only', 'answer', () => afterRequest((socket) => socket.end(SETTINGS_FRAME))],
  ['http2Only', 'answer', () => listen(createSecureServer({ key, cert }))],
])('%s fails at the stage of the %s, and the stages up to it are timed', async (cause, stage, start) => {
  const seen = await client()(await start())
  expect(seen).toMatchObject({ cause, trace: { stage } })
  expect(Object.keys(seen.trace!.timings!)).toEqual(STAGES.slice(0, STAGES.findIndex((each) => each === stage) + 1))
})

test('a timeout names the stage that hung', async () => {
  const [mute, patience] = [await afterHello(() => {}), { patienceMs: 1000 }]
  expect(await client(() => new Promise(() => {}))(mute, { patienceMs: 50 })).toMatchObject({
    cause: 'dnsFailure',
    trace: { stage: 'name' },
  })
  // Asked again if a loaded machine had not even connected by then.
  await expect
    .poll(() => client()(mute, patience))
    .toMatchObject({ cause: 'handshakeStalled', trace: { stage: 'handshake' } })
})

test('a delivery keeps its timings on a new connection, and nothing on a kept-alive one', async () => {
  const [receiver, post] = [await startReceiver(answering(200, 'ok', { 'Set-Cookie': 'a=b' })), client()]
  onTestFinished(receiver.close)
  const { trace } = await post(receiver.port, { host: '127.0.0.1' })
  expect(Object.keys(trace!)).toEqual(['timings'])
  expect(Object.keys(trace!.timings!)).toEqual(STAGES.slice(1))
  expect(await post(receiver.port, { host: '127.0.0.1' })).toEqual({})

  receiver.respond(answering(500))
  expect(Object.keys((await post(receiver.port, { host: '127.0.0.1' })).trace!.timings!)).toEqual(['request', 'answer'])
})

test("a refusal's headers are few, short and masked, with no cookie's value", async () => {
  const receiver = await startReceiver((_request, response) =>
    response
      .writeHead(401, {
        Server: 'x'.repeat(5000),
        'WWW-Authenticate': 'Bearer error="t0ken has expired"',
        'Set-Cookie': ['id=hidden; Path=/hidden', 'hidden; Path=/'],
        'X-Debug': 'hidden',
      })
      .end(),
  )
  onTestFinished(receiver.close)
  expect((await client()(receiver.port)).trace?.response_headers).toEqual({
    server: 'x'.repeat(200),
    'www-authenticate': 'Bearer error="**** has expired"',
    'set-cookie': 'id=****, ****',
  })
})
