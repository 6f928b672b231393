import { once } from 'node:events'
import { connect, createServer, type AddressInfo, type Socket } from 'node:net'
import type { TLSSocket } from 'node:tls'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { issueAuthority, issueCertificate, type Identity } from '@/bin/demo/issue-certificates'
import { createEgress } from '@/lib/webhooks/egress/create-egress'
import { dialAddresses } from '@/lib/webhooks/egress/dial-addresses'
import { startReceiver, type Handler } from '../support/receiver'

const authority = await issueAuthority('Connections test CA')
const identity = await issueCertificate(authority, ['h.test'])
const MINUTE = 60_000

const closing: Handler = (_request, response) =>
  response
    .writeHead(200, { Connection: 'close' })
    .end((response.socket as TLSSocket).isSessionReused() ? 'resumed' : 'full')

async function setUp(handler: Handler, served: Identity = identity) {
  const receiver = await startReceiver(handler, served)
  const name = { address: '127.0.0.1' }
  const egress = createEgress({
    allowedCidrs: ['127.0.0.1/32'],
    ca: authority.cert,
    resolve: async () => [name.address],
  })
  onTestFinished(() => (egress.close(), receiver.close()))
  async function post(host = 'h.test', port = receiver.port) {
    const request = { headers: {}, body: Buffer.from('{}'), deadline: Date.now() + 30_000, conceal: [] }
    const outcome = await egress.post({ url: `https://${host}:${port}/`, ...request })
    return outcome.error ? (outcome.errorCode ?? outcome.error) : outcome.responseBody
  }
  return { receiver, egress, name, post }
}

function moveClock(ms: number) {
  const now = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + ms)
  onTestFinished(() => now.mockRestore())
}

describe('a request that waits for its turn to connect', () => {
  const request = { headers: {}, body: '{}', conceal: [] }

  /** The first of two goes at once. The other's turn comes a minute later, by the clock. */
  async function postSecond(mayWaitMs) {
    const { egress, receiver } = await setUp(closing)
    const post = { ...request, url: `https://h.test:${receiver.port}/`, mayWaitMs }
    const first = egress.post({ ...post, deadline: Date.now() + 2 * MINUTE })
    await Promise.resolve()
    const second = egress.post({ ...post, deadline: Date.now() + 30_000 })
    moveClock(MINUTE)
    return Promise.allSettled([first, second]).then(([, settled]) => ({ settled, receiver }))
  }

  test('has its whole timeout afterwards', async () => {
    const { settled } = await postSecond(2 * MINUTE)
    expect(settled).toMatchObject({ value: { statusCode: 200, waitedMs: expect.toSatisfy((ms) => ms >= MINUTE) } })
  })

  test('is not sent if the wait was too long, which is our fault', async () => {
    const { settled, receiver } = await postSecond(10_000)
    expect([settled.status, receiver.requests.length]).toEqual(['rejected', 1])
  })
})

describe('a TLS session', () => {
  test('is resumed with the same host name alone, and the address is checked all the same', async () => {
    const { post, name, egress, receiver } = await setUp(closing)
    expect([await post(), await post()]).toEqual(['full', 'resumed'])
    for (let tries = 0; tries < 2; tries++) expect(await post('other.test')).toBe('ERR_TLS_CERT_ALTNAME_INVALID')
    const report = await egress.inspectCertificate(`https://h.test:${receiver.port}/`, Date.now() + 30_000)
    expect(report).toMatchObject({ issuer: 'Connections test CA' })
    name.address = '127.0.0.2'
    expect(await post()).toBe('blocked_address')
    expect(receiver.requests).toHaveLength(2)
  })

  test.each([
    ['an hour, however often it is resumed', 60, undefined],
    ['its certificate', 20, new Date(Date.now() + 20 * MINUTE)],
  ])('does not outlast %s', async (_name, minutes, expiresAt) => {
    const { post } = await setUp(closing, await issueCertificate(authority, ['h.test'], expiresAt))
    await post()
    moveClock((minutes - 10) * MINUTE)
    expect(await post()).toBe('resumed')
    moveClock(11 * MINUTE)
    expect(await post()).toBe('full')
  })

  test('that makes the server break off costs no attempt', async () => {
    const { post, receiver } = await setUp(closing)
    let connections = 0
    const front = createServer((socket) => {
      socket.on('error', () => {})
      if (++connections === 2) return void socket.once('data', () => socket.destroy())
      socket.pipe(connect(receiver.port, '127.0.0.1').on('error', () => {})).pipe(socket)
    })
    await once(front.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void front.close())
    const { port } = front.address() as AddressInfo
    expect([await post('h.test', port), await post('h.test', port), connections]).toEqual(['full', 'full', 3])
  })
})

describe('a kept-alive connection is not used again', () => {
  const answerPort = (head: string, sockets: Socket[] = []): Handler => {
    return (_request, { socket }) => {
      sockets.push(socket!)
      socket!.write(`HTTP/1.1 200 OK\r\n${head}Content-Length: 5\r\n\r\n${String(socket!.remotePort).padStart(5)}`)
    }
  }

  test('once the server has spoken unasked', async () => {
    const sockets: Socket[] = []
    const { post } = await setUp(answerPort('', sockets))
    const first = await post()
    sockets[0]!.write('HTTP/1.1 408 Request Timeout\r\nContent-Length: 0\r\n\r\n')
    await expect.poll(() => sockets[0]!.destroyed).toBe(true)
    const second = await post()
    expect(second).toMatch(/\d{4}$/)
    expect(second).not.toBe(first)
  })

  test('when the server is about to close it', async () => {
    const { post } = await setUp(answerPort('Keep-Alive: timeout=1, max=100\r\n'))
    expect(await post()).not.toBe(await post())
  })
})

test('an address that hangs is joined by the next, and is given up when that connects', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const destroyed: string[] = []
  const dial = (address: string) => ({
    socket: { destroy: () => destroyed.push(address) } as unknown as Socket,
    connected: address === 'hangs' ? new Promise(() => {}) : Promise.resolve(),
  })
  const { connected } = dialAddresses(dial, ['hangs', 'answers', 'spare'], 443)
  await vi.advanceTimersByTimeAsync(10_000)
  expect([(await connected).address, destroyed]).toEqual(['answers', ['hangs']])
})
