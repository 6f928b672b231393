import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Server } from 'node:net'
import { createServer as createTlsServer } from 'node:tls'
import { describe, expect, onTestFinished, test } from 'vitest'
import { issueAuthority, issueCertificate } from '@/bin/demo/issue-certificates'
import { runChecks } from '@/lib/webhooks/checks/run-checks'
import { checkProxy } from '@/lib/webhooks/egress/check-proxy'
import { createEgress, type EgressOptions } from '@/lib/webhooks/egress/create-egress'
import { testAuthority } from '../support/certificates'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { startService } from '../support/service'
import { PROXY_SOURCE, startTinyproxy } from '../support/tinyproxy'
import { freePort, waitFor } from '../support/wait'

const authority = await issueAuthority('Proxy test CA')
const identity = await issueCertificate(authority, ['h.test', 'localhost'])
const OURS = { name: 'ProxyFault' }
const SECRET = 'whsec_proxyTestSecret0123456789abcdefgh'

/** A receiver that notes where requests come from, and a client for which every name leads to it. */
async function setUp(proxy: string, options: Partial<EgressOptions> = {}) {
  const sources = new Set<string | undefined>()
  const receiver = await startReceiver((request, response) => {
    sources.add(response.socket!.remoteAddress)
    response.writeHead(request.path === '/checked' && !verifiesWithStripe(request, SECRET) ? 400 : 204).end()
  }, identity)
  const resolve = async () => ['127.0.0.1']
  const egress = createEgress({ allowedCidrs: ['127.0.0.0/8'], ca: authority.cert, resolve, proxy, ...options })
  onTestFinished(() => (egress.close(), receiver.close()))
  const origin = `https://h.test:${receiver.port}`
  const post = (url = `${origin}/hook`, patienceMs = 30_000) =>
    egress.post({ url, headers: {}, body: Buffer.from('{}'), deadline: Date.now() + patienceMs, conceal: [] })
  const check = () =>
    runChecks(egress, { url: `${origin}/checked`, headers: {}, conceal: [], secrets: [SECRET] }, 30_000)
  return { receiver, sources, post, check }
}

async function tinyproxy(lines?: string[]) {
  const proxy = await startTinyproxy(lines)
  onTestFinished(proxy.remove)
  return proxy
}

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return (server.address() as AddressInfo).port
}

/** tinyproxy has no TLS of its own. */
const behindTls = (port: number, { key, cert }: { key: string; cert: string }) =>
  listen(
    createTlsServer({ key, cert }, (outer) => {
      const inner = connect(port, '127.0.0.1').on('error', () => outer.destroy())
      outer.on('error', () => inner.destroy())
      outer.pipe(inner).pipe(outer)
    }),
  )

describe('through tinyproxy', () => {
  test('one tunnel to the checked address serves request after request, under the name of the URL', async () => {
    const proxy = await tinyproxy()
    const { post, receiver, sources } = await setUp(proxy.url)
    for (let sent = 0; sent < 3; sent++) expect(await post()).toMatchObject({ error: null, ip: '127.0.0.1' })
    expect(proxy.tunnels()).toEqual([`127.0.0.1:${receiver.port}`])
    expect([...sources]).toEqual([PROXY_SOURCE])
    expect(receiver.requests[0]!.headers).not.toHaveProperty('proxy-authorization')
    expect(await post(`https://other.test:${receiver.port}/`)).toMatchObject({
      error: 'tls',
      errorCode: 'ERR_TLS_CERT_ALTNAME_INVALID',
    })
  })

  test('a dead address is passed over, a dead partner is `connection`, and a private one is not asked for', async () => {
    const proxy = await tinyproxy()
    const names: Record<string, string[]> = {
      'h.test': ['127.0.0.2', '127.0.0.1'],
      'dead.test': ['127.0.0.2'],
      'private.test': ['127.0.0.9'],
    }
    const options = { allowedCidrs: ['127.0.0.0/30'], resolve: async (name: string) => names[name]! }
    const { post, receiver } = await setUp(proxy.url, options)
    expect(await post()).toMatchObject({ error: null, ip: '127.0.0.1' })
    expect(await post(`https://dead.test:${receiver.port}/`)).toMatchObject({
      error: 'connection',
      errorCode: 'PROXY_CONNECT_FAILED',
      ip: '127.0.0.2',
      trace: { stage: 'connection' },
    })
    expect(await post(`https://private.test:${receiver.port}/`)).toMatchObject({ error: 'blocked_address' })
    expect(proxy.tunnels()).toEqual([2, 1, 2].map((last) => `127.0.0.${last}:${receiver.port}`))
  })

  test('while it is away the fault is ours and nothing goes round it, and afterwards tunnels open again', async () => {
    const proxy = await tinyproxy()
    const { post, check, receiver, sources } = await setUp(proxy.url)
    await post()
    await proxy.stop()
    await expect(post()).rejects.toMatchObject(OURS)
    expect((await check()).results[2]).toMatchObject({ name: 'certificate', passed: false, code: 'our_fault' })
    expect(receiver.requests).toHaveLength(1)

    await proxy.start()
    const { results } = await check()
    expect(results.filter(({ passed, name }) => !passed && name !== 'speed')).toEqual([])
    expect([...sources]).toEqual([PROXY_SOURCE])
    // One for the certificate, and at least one for the probes.
    expect(proxy.tunnels().length).toBeGreaterThan(1)
  })

  test("a hang-up is the partner's while the proxy lives, and ours if it dies or freezes meanwhile", async () => {
    const proxy = await tinyproxy()
    const { post, receiver } = await setUp(proxy.url)
    receiver.respond((_request, response) => response.destroy())
    expect(await post()).toMatchObject({ error: 'connection', errorCode: 'ECONNRESET' })
    receiver.respond(() => {})
    expect(await post(undefined, 200)).toMatchObject({ error: 'timeout' })

    receiver.respond(() => void proxy.stop())
    await expect(post()).rejects.toMatchObject(OURS)
    await proxy.start()
    proxy.freeze()
    await expect(post(undefined, 200)).rejects.toThrow('did not answer')
  })

  test('a wrong password, none, and a port that it forbids are our faults, and the check tells the first two', async () => {
    const proxy = await tinyproxy(['ConnectPort 443'])
    const urls = { 401: proxy.url.replace('s3cret', 'wr0ng'), 407: `http://127.0.0.1:${proxy.port}`, 403: proxy.url }
    for (const [status, url] of Object.entries(urls)) {
      const { post, receiver } = await setUp(url)
      const error = await post().catch((thrown) => thrown)
      expect(error).toMatchObject({ ...OURS, message: expect.stringContaining(status) })
      expect(receiver.requests).toEqual([])
      const report = await checkProxy(url)
      expect(report.ok).toBe(url === proxy.url)
      expect(error.message + report.detail).not.toMatch(/s3cret|wr0ng/)
    }
    await proxy.stop()
    expect(await checkProxy(proxy.url)).toEqual({ ok: false, detail: expect.stringContaining('ECONNREFUSED') })
  })

  test("an authority that is trusted for partners does not vouch for the proxy's own certificate", async () => {
    const port = await behindTls((await tinyproxy()).port, identity)
    const { post } = await setUp(`https://webhooks:s3cret@localhost:${port}`)
    await expect(post()).rejects.toThrow('UNABLE_TO_VERIFY_LEAF_SIGNATURE')
  })
})

test.each([
  ['502 Bad Gateway', 'connection'],
  ['504 Gateway Timeout', 'connection'],
  ['503 Service Unavailable\r\nX-Squid-Error: ERR_CONNECT_FAIL 111', 'connection'],
  ['500 Internal Server Error\r\nX-Squid-Error: ERR_SOCKET_FAILURE 24', 'ProxyFault'],
  ['429 Too Many Requests', 'ProxyFault'],
  ['405 Not Allowed', 'ProxyFault'],
  ['and no status', 'ProxyFault'],
])("a proxy's %j is %s", async (head, fault) => {
  let asked = ''
  const server = createServer((socket) =>
    socket
      .on('error', () => {})
      .once('data', (bytes) => ((asked ||= `${bytes}`), socket.end(`HTTP/1.1 ${head}\r\n\r\n`))),
  )
  const options = { allowedCidrs: ['::1/128'], resolve: async () => ['::1'] }
  const { post, receiver } = await setUp(`http://me%40x:p%23%D1%8F@127.0.0.1:${await listen(server)}`, options)
  const result = await post().catch((error) => ({ error: error.name }))
  expect(result.error).toBe(fault)
  expect(asked).toContain(`CONNECT [::1]:${receiver.port} HTTP/1.1`)
  expect(asked).toContain(`Proxy-Authorization: Basic ${Buffer.from('me@x:p#я').toString('base64')}`)
})

describe('the service', () => {
  async function deliveringService(env: Record<string, string>) {
    const sources: (string | undefined)[] = []
    const receiver = await startReceiver((_request, response) => {
      sources.push(response.socket!.remoteAddress)
      response.end()
    })
    const service = await startService({ env })
    onTestFinished(() => (receiver.close(), service.remove()))
    const { api } = await service.addPartner()
    await api.put('/webhook', { url: receiver.url })
    const delivered = () => waitFor('a delivery', async () => (await api.get('/deliveries?status=delivered')).data[0])
    return { service, api, sources, delivered }
  }

  test('delivers through an https:// proxy, and spends no attempt while that is away', async () => {
    const proxy = await tinyproxy()
    const port = await behindTls(proxy.port, await testAuthority())
    const { service, api, sources, delivered } = await deliveringService({
      EGRESS_PROXY: `https://webhooks:s3cret@localhost:${port}`,
      EGRESS_IPS: `${PROXY_SOURCE}, 2001:db8::/64`,
    })
    expect(await (await fetch(`${service.url}/api/v1/source-ips`)).json()).toEqual({
      data: [PROXY_SOURCE, '2001:db8::/64'],
    })
    await api.post('/webhook/test')
    expect(await delivered()).toMatchObject({ attempt_count: 1 })

    await proxy.stop()
    await api.post('/webhook/test')
    await waitFor('the fault in the log', () => /EGRESS_PROXY failed.*attempt not counted/.test(service.output()))
    expect((await api.get('/deliveries')).data[0]).toMatchObject({ status: 'pending', attempt_count: 0 })
    expect(sources).toEqual([PROXY_SOURCE])
    expect(service.output()).not.toContain('s3cret')
  })

  test('does not follow HTTPS_PROXY, and says so', async () => {
    const nobody = `http://me:s3cret@127.0.0.1:${await freePort()}`
    const env = { HTTPS_PROXY: nobody, HTTP_PROXY: nobody, NODE_USE_ENV_PROXY: '1' }
    const { service, api, sources, delivered } = await deliveringService(env)
    await api.post('/webhook/test')
    await delivered()
    expect(sources).toEqual(['127.0.0.1'])
    expect(service.output()).toContain('HTTPS_PROXY is set, but webhooks go directly')
    expect(service.output()).not.toContain('s3cret')
    expect(await api.get('/source-ips')).toEqual({ data: [] })
  })
})
