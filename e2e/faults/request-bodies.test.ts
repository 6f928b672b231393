import { connect } from 'node:net'
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { joined, type TestPartner } from '../support/api'
import { PLATFORM_KEY, startService, type Service } from '../support/service'
import { HEAP_CAP, peakMegabytes } from './memory'

const MIB = 2 ** 20

let service: Service
let partner: TestPartner
beforeAll(async () => {
  service = await startService({ env: HEAP_CAP })
  partner = await service.addPartner()
})
afterAll(() => service.remove())

type Target = { method: string; path: string; key?: () => string }

const api: Target[] = [
  { method: 'POST', path: '/api/v1/platform/events/batch', key: () => PLATFORM_KEY },
  { method: 'PUT', path: '/api/v1/platform/partners/school', key: () => PLATFORM_KEY },
  { method: 'PUT', path: '/api/v1/webhook', key: () => partner.key },
  { method: 'POST', path: '/api/v1/links/inspect' },
]
const outsideApi: Target[] = [
  { method: 'POST', path: '/api/auth/callback/credentials' },
  { method: 'POST', path: '/sign-in' },
]

/** Sends a request's head on a bare socket. `status` is the answer's, or 0 if the connection just closed. */
function begin({ method, path, key }: Target, framing: string) {
  const socket = connect(Number(new URL(service.url).port), '127.0.0.1').on('error', () => {})
  const authorization = key ? `authorization: Bearer ${key()}\r\n` : ''
  socket.write(
    `${method} ${path} HTTP/1.1\r\nhost: localhost\r\ncontent-type: application/json\r\n${authorization}${framing}\r\n\r\n`,
  )
  const status = new Promise<number>((resolve) => {
    socket.once('data', (bytes) => resolve(Number(bytes.toString().split(' ')[1]))).once('close', () => resolve(0))
  }).finally(() => socket.destroy())
  return { socket, status }
}

function sendWhole(target: Target, body: string) {
  const { socket, status } = begin(target, `content-length: ${body.length}`)
  socket.write(body)
  return status
}

describe.each([...api, ...outsideApi])('$method $path', (target) => {
  test('an oversized body is refused before any of it is sent', async () => {
    expect(await begin(target, `content-length: ${4 * MIB + 1}`).status).toBe(413)
  })

  test('an endless body is refused while it is being sent', async () => {
    const { socket, status } = begin(target, 'transfer-encoding: chunked')
    const chunk = `10000\r\n${' '.repeat(0x10000)}\r\n`
    const pour = () => {
      while (!socket.destroyed && socket.write(chunk));
    }
    socket.on('drain', pour)
    pour()
    expect(await status).toBe(api.includes(target) ? 413 : 411)
  })
})

test.each(api)('$method $path: deep or vast JSON is 422', async (target) => {
  for (const body of [
    '['.repeat(MIB) + ']'.repeat(MIB),
    '{"a":'.repeat(MIB / 2),
    `{"events":[${'{},'.repeat(MIB)}{}]}`,
  ]) {
    expect(await sendWhole(target, body)).toBe(422)
  }
})

test('slow bodies are cut off, hundreds of large ones do not fill the memory, and others are served meanwhile', async () => {
  const before = peakMegabytes(service)
  const nearlyAll = Buffer.alloc(4 * MIB - 100, ' ')
  const crowd = [...api.slice(2), ...outsideApi].flatMap((target) => Array.from({ length: 75 }, () => target))
  const slow = [...api.slice(0, 2), ...crowd].map((target) => {
    const { socket, status } = begin(target, `content-length: ${4 * MIB}`)
    socket.write(nearlyAll)
    const drip = setInterval(() => socket.write(' '), 1000)
    return status.finally(() => clearInterval(drip))
  })
  expect(await partner.publishMany(1000)).toHaveLength(1000)
  const statuses = await Promise.all(slow)
  expect(statuses.slice(0, 2)).toEqual([408, 408])
  expect([408, 413, 429]).toEqual(expect.arrayContaining([...new Set(statuses)]))
  // They offer 1,200 MB.
  expect(peakMegabytes(service) - before).toBeLessThan(300)
  expect((await fetch(`${service.url}/api/health`)).status).toBe(200)
})

describe('a compressed body', () => {
  const publish = (encoding, bytes) =>
    service.platform.call('POST', '/platform/events/batch', bytes, { 'content-encoding': encoding })
  const batch = (count) => JSON.stringify({ events: Array.from({ length: count }, () => joined(partner.id)) })

  test.each([
    ['gzip', gzipSync, 1000],
    [' GZIP ', gzipSync, 1],
    ['deflate', deflateSync, 1],
    ['br', brotliCompressSync, 1],
  ])('is read as "%s"', async (encoding, compress, count) => {
    expect((await publish(encoding, compress(batch(count)))).body.events).toHaveLength(count)
  })

  test('is refused if it expands past the limit, is damaged, or is in an unknown encoding', async () => {
    expect((await publish('gzip', gzipSync(Buffer.alloc(64 * MIB, ' ')))).status).toBe(413)
    for (const damaged of [gzipSync(batch(1)).subarray(0, -20), Buffer.from(batch(1))]) {
      expect((await publish('gzip', damaged)).body).toMatchObject({
        status: 400,
        detail: expect.stringContaining('Content-Encoding'),
      })
    }
    expect((await publish('zstd', batch(1))).body).toMatchObject({
      status: 415,
      detail: expect.stringContaining('"zstd"'),
    })
  })
})

test('a crowd of the largest valid batches is taken whole in bounded memory, and a single publish goes between', async () => {
  const text = 'x'.repeat(980)
  const events = Array(1000).fill({
    ...joined(partner.id, { lesson_id: text, external_id: text, role: text, name: text }),
    idempotency_key: null,
  })
  const body = JSON.stringify({ events })
  const other = await service.addPartner()
  let answered = 0
  const batches = Array.from({ length: 20 }, () => sendWhole(api[0], body).finally(() => answered++))
  await Promise.race(batches)
  await other.publish()
  expect(answered).toBeLessThan(10)
  expect(await Promise.all(batches)).toEqual(Array(20).fill(202))
})
