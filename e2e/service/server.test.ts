import { once } from 'node:events'
import { connect } from 'node:net'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { joined } from '../support/api'
import { runProgram } from '../support/programs'
import { PLATFORM_KEY, startService, type Service } from '../support/service'

const FAIL_ON_SIGNALS = `process.on('SIGUSR2', () => { throw new Error('boom') }).on('SIGHUP', () => Promise.reject(new Error('late')))`

let service: Service
beforeAll(async () => {
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(FAIL_ON_SIGNALS)}`
  service = await startService({ env: { NODE_OPTIONS } })
  // Next takes over upgrades when it serves its first page.
  await fetch(`${service.url}/sign-in`)
})
afterAll(() => service.remove())

const logged = () =>
  service
    .output()
    .split('\n')
    .flatMap((line) => (line.startsWith('{') ? JSON.parse(line) : []))

test('scripts and style sheets come in Brotli to a browser that takes it, and are otherwise the same', async () => {
  const page = await (await fetch(`${service.url}/sign-in`)).text()
  for (const path of [/\/_next[^"]+\.js/, /\/_next[^"]+\.css/].map((pattern) => pattern.exec(page)![0])) {
    const get = (encodings: string) => fetch(service.url + path, { headers: { 'accept-encoding': encodings } })
    const [brotli, gzip] = [await get('gzip, br'), await get('gzip, br;q=0')]
    expect([brotli, gzip].map(({ headers }) => headers.get('content-encoding'))).toEqual(['br', 'gzip'])
    for (const name of ['content-type', 'cache-control', 'vary', 'x-content-type-options']) {
      expect(brotli.headers.get(name), name).toBe(gzip.headers.get(name))
    }
    expect(await brotli.text()).toBe(await gzip.text())
  }
})

test.each([
  ['HTTP/2', ['--http2']],
  ['a WebSocket', ['-H', 'Connection: Upgrade', '-H', 'Upgrade: websocket']],
])('an offer to upgrade to %s is ignored', async (_, offer) => {
  const partner = await service.addPartner()
  const statusOf = (path: string, key: string, ...more: string[]) =>
    runProgram([
      ...['curl', '-sS', '-m', '60', '-o', '/dev/null', '-w', '%{http_code}', ...offer],
      ...['-H', `Authorization: Bearer ${key}`, ...more, service.url + path],
    ])
  expect(await statusOf('/sign-in', '')).toBe('200')
  expect(await statusOf('/api/v1/platform/events', PLATFORM_KEY, '-d', JSON.stringify(joined(partner.id)))).toBe('202')
  expect(await statusOf('/api/v1/webhook/test', partner.key, '-d', '{"message":"upgraded"}')).toBe('202')
  expect((await partner.api.get('/events')).data.at(-1).data).toEqual({ message: 'upgraded' })
})

test('a call that takes no query refuses a parameter, and does nothing', async () => {
  const { api } = await service.addPartner()
  const path = `/endpoints/${(await api.post('/endpoints', { url: 'https://127.0.0.1:1/' })).id}`
  const { status, body } = await api.call('DELETE', `${path}?dry_run=true`)
  expect([status, body.detail]).toEqual([422, expect.stringContaining('dry_run')])
  expect((await api.call('GET', `${path}?empty=`)).status).toBe(200)
})

test('a client that goes away in the middle of a request or an answer ends nothing', async () => {
  const { key } = await service.addPartner()
  const { port } = new URL(service.url)
  const requests = ['/sign-in', '/api/auth/callback/password', '/api/v1/endpoints', '/api/v1/webhook/test', '/nowhere']
    .map((path) => `POST ${path} HTTP/1.1\r\nContent-Type: application/json\r\nContent-Length: 100`)
    .concat('GET /docs HTTP/1.1')
  for (const head of requests) {
    for (const leave of ['resetAndDestroy', 'end'] as const) {
      const socket = connect(Number(port), '127.0.0.1').on('error', () => {})
      socket
        .resume()
        .write(
          `${head}\r\nHost: localhost\r\nAuthorization: Bearer ${key}\r\n\r\n${head.startsWith('POST') ? '{' : ''}`,
        )
      // By now the server has read the other request.
      await fetch(`${service.url}/api/health`)
      const closed = socket.destroyed || once(socket, 'close').catch(() => {})
      socket[leave]()
      await closed
    }
  }
  expect((await fetch(`${service.url}/api/health`)).status).toBe(200)
})

test('an unhandled rejection is an error line; an uncaught exception is one too, and ends the process', async () => {
  const lineOf = (msg: string, message: string) =>
    expect.objectContaining({ level: 'error', msg, err: expect.objectContaining({ message }) })
  service.child.kill('SIGHUP')
  await expect.poll(logged).toContainEqual(lineOf('unhandled rejection', 'late'))

  const closed = once(service.child, 'close')
  service.child.kill('SIGUSR2')
  expect(await closed).toEqual([1, null])
  expect(logged()).toContainEqual(lineOf('uncaught exception', 'boom'))
})
