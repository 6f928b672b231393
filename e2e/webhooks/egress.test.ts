import { randomBytes } from 'node:crypto'
import type { TLSSocket } from 'node:tls'
import { brotliCompressSync, constants, deflateSync, gzipSync } from 'node:zlib'
import { generate } from 'selfsigned'
import { describe, expect, onTestFinished, test } from 'vitest'
import { issueAuthority, issueCertificate, type Identity } from '@/bin/demo/issue-certificates'
import { createEgress, type EgressOptions, type Post } from '@/lib/webhooks/egress/create-egress'
import { startReceiver, type Handler } from '../support/receiver'

const authority = await issueAuthority('Egress test CA')
const identity = await issueCertificate(authority, ['h.test', 'xn--80atdl2c.test', '127.0.0.1'])
const errorWith = (code: string) => Object.assign(new Error(code), { code })
const inSeconds = (seconds: number) => Date.now() + seconds * 1000

/** A receiver, and a client for which every name leads to it. */
async function setUp(handler?: Handler, options: Partial<EgressOptions> & { identity?: Identity } = {}) {
  const receiver = await startReceiver(handler, options.identity ?? identity)
  const resolve = async () => ['127.0.0.1']
  const egress = createEgress({ allowedCidrs: ['127.0.0.0/8', '::1/128'], ca: authority.cert, resolve, ...options })
  onTestFinished(() => {
    egress.close()
    return receiver.close()
  })
  const urlOf = (host: string, path = '/hook') => `https://${host}:${receiver.port}${path}`
  const post = (changes: Partial<Post> = {}) =>
    egress.post({
      url: urlOf('h.test'),
      headers: {},
      body: Buffer.from('{}'),
      deadline: inSeconds(30),
      conceal: [],
      ...changes,
    })
  return { receiver, egress, urlOf, post }
}

const answer =
  (status: number, body: Buffer | string = '', headers: Record<string, string> = {}): Handler =>
  (_request, response) =>
    response.writeHead(status, headers).end(body)
const rawAnswer =
  (bytes: string): Handler =>
  (_request, response) =>
    response.socket?.end(bytes)

describe('the request', () => {
  test('carries the path as given, the headers, and a length in bytes', async () => {
    const { receiver, post, urlOf } = await setUp()
    const path = `/a/../i.php?r=a/b&a=1&a=2&t=a%2Bb+c&q='x'`
    const body = Buffer.from('"Ёжик 👩‍🏫"')
    expect(await post({ url: urlOf('h.test', path), body, headers: { 'X-Key': 'k' } })).toEqual({
      ip: '127.0.0.1',
      statusCode: 204,
      responseBody: '',
      error: null,
      errorCode: null,
      location: null,
      retryAfter: null,
      trace: { timings: expect.any(Object) },
    })
    const headers = { host: `h.test:${receiver.port}`, 'x-key': 'k', 'content-length': String(body.length) }
    expect(receiver.requests).toMatchObject([{ path, body, headers }])
  })

  test.each([
    ['xn--80atdl2c.test', 'xn--80atdl2c.test'],
    ['h.test.', 'h.test'],
    ['127.0.0.1', 'false'],
  ])('to %s names %s in SNI', async (host, servername) => {
    const { post, urlOf } = await setUp((_request, response) =>
      response.end(String((response.socket as TLSSocket & { servername: unknown }).servername)),
    )
    expect(await post({ url: urlOf(host) })).toMatchObject({ error: null, responseBody: servername })
  })
})

describe('names and addresses', () => {
  test('a dead address is passed over, and the one used is reported', async () => {
    const { post } = await setUp(undefined, { resolve: async () => ['::1', '127.0.0.2', '127.0.0.1'] })
    expect(await post()).toMatchObject({ error: null, ip: '127.0.0.1' })
  })

  test.each([[['127.0.0.1']], [['127.0.0.1', '::1']]])('nobody listens at %j', async (addresses) => {
    const { post, receiver } = await setUp(undefined, { resolve: async () => addresses })
    await receiver.close()
    expect(await post()).toMatchObject({ error: 'connection', errorCode: 'ECONNREFUSED', ip: '127.0.0.1' })
  })

  test('a name that turns private after saving, or a private literal, is not called', async () => {
    let address = '127.0.0.2'
    const options = { allowedCidrs: ['127.0.0.2/32'], resolve: async () => [address] }
    const { post, egress, urlOf, receiver } = await setUp(undefined, options)
    expect(await egress.checkHost(urlOf('h.test'))).toMatchObject({ ok: true })
    address = '127.0.0.1'
    for (const url of [urlOf('h.test'), urlOf(address)]) {
      const blocked = { error: 'blocked_address', ip: address }
      expect(await post({ url })).toMatchObject(blocked)
      expect(await egress.inspectCertificate(url, inSeconds(30))).toMatchObject(blocked)
    }
    expect(receiver.requests).toEqual([])
  })

  test('a failed look-up is `dns`, and is not remembered', async () => {
    let lookUps = 0
    const resolve = async () => (lookUps++ === 0 ? Promise.reject(errorWith('ESERVFAIL')) : ['127.0.0.1'])
    const { post } = await setUp(undefined, { resolve })
    expect(await post()).toMatchObject({ error: 'dns', errorCode: 'ESERVFAIL', ip: null })
    expect(await post()).toMatchObject({ error: null })
  })

  test('a hanging look-up counts toward the timeout', async () => {
    const { post, egress, urlOf } = await setUp(undefined, { resolve: () => new Promise(() => {}) })
    expect(await post({ deadline: inSeconds(0.05) })).toMatchObject({ error: 'timeout', ip: null })
    expect(await egress.inspectCertificate(urlOf('h.test'), inSeconds(0.05))).toMatchObject({ error: 'timeout' })
  })
})

describe('certificates', async () => {
  const intermediate = await issueAuthority('Egress test intermediate', authority)
  const selfSigned = await generate([{ name: 'commonName', value: 'h.test' }], { keyType: 'ec', algorithm: 'sha256' })
  const leaf = await issueCertificate(intermediate, ['h.test'])

  test.each([
    ['UNABLE_TO_VERIFY_LEAF_SIGNATURE', 'Egress test intermediate', leaf],
    ['CERT_HAS_EXPIRED', 'Egress test CA', await issueCertificate(authority, ['h.test'], new Date(inSeconds(-3600)))],
    ['ERR_TLS_CERT_ALTNAME_INVALID', 'Egress test CA', await issueCertificate(authority, ['other.test'])],
    ['DEPTH_ZERO_SELF_SIGNED_CERT', 'h.test', { key: selfSigned.private, cert: selfSigned.cert }],
  ])('%s fails as `tls`, with nothing sent', async (errorCode, issuer, identity) => {
    const { post, egress, urlOf, receiver } = await setUp(undefined, { identity })
    const failure = { error: 'tls', errorCode, ip: '127.0.0.1' }
    expect(await post()).toMatchObject(failure)
    expect(await egress.inspectCertificate(urlOf('h.test'), inSeconds(30))).toEqual({
      ok: false,
      stage: 'handshake',
      issuer,
      ...failure,
    })
    expect(receiver.requests).toEqual([])
  })

  test('a whole chain passes, and its issuer and expiry are reported', async () => {
    const expiresAt = new Date(Math.floor(inSeconds(86_400) / 1000) * 1000)
    const { key, cert } = await issueCertificate(intermediate, ['h.test'], expiresAt)
    const { post, egress, urlOf } = await setUp(undefined, { identity: { key, cert: `${cert}\n${intermediate.cert}` } })
    expect(await post()).toMatchObject({ error: null })
    expect(await egress.inspectCertificate(urlOf('h.test'), inSeconds(30))).toEqual({
      ok: true,
      ip: '127.0.0.1',
      issuer: 'Egress test intermediate',
      expiresAt,
    })
  })
})

describe('answers', () => {
  const quickBrotli = (bytes: Buffer) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } })
  const cp1251 = { 'Content-Type': 'text/html; Charset="Windows-1251"' }

  test.each<[string, Handler, object]>([
    [
      'an unasked 100, then 200',
      rawAnswer('HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n\r\nok'),
      { error: null, responseBody: 'ok' },
    ],
    ['204 with a body', rawAnswer('HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\nok'), { error: null }],
    ['200 cut short', rawAnswer('HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nok'), { error: null, responseBody: 'ok' }],
    [
      '200 with broken chunks',
      rawAnswer('HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nok\r\n'),
      { error: null },
    ],
    ['200 with 40 KB of cookies', answer(200, '', { 'Set-Cookie': 'a'.repeat(40_000) }), { error: null }],
    [
      '101',
      rawAnswer('HTTP/1.1 101 Switching\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n'),
      { error: 'http_status', statusCode: 101 },
    ],
    ...[
      'Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\nok',
      'Content-Length: 2\r\nContent-Length: 2\r\n\r\nok',
      'X Powered By: PHP\r\n\r\n',
      'Server: x\n\n',
      'Server: cut sh',
    ].map((rest): [string, Handler, object] => [
      `200, then ${JSON.stringify(rest)}`,
      rawAnswer(`HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n${rest}`),
      { error: null, statusCode: 200 },
    ]),
    [
      '500 with sloppy headers',
      rawAnswer('HTTP/1.1 500 Oops\r\nA B: c\r\n\r\nHTTP/1.1 200 OK\r\n'),
      { statusCode: 500 },
    ],
    ['100, then a hang-up', rawAnswer('HTTP/1.1 100 Continue\r\n\r\n'), { error: 'connection' }],
    ...['HTTP/1.1 102 Processing\r\n\r\n', '\r\n'].map((text): [string, Handler, object] => [
      `${JSON.stringify(text)} without end`,
      (_request, { socket }) => void socket!.on('error', () => {}).write(text.repeat(2 ** 21 / text.length)),
      { error: 'connection', errorCode: 'HPE_HEADER_OVERFLOW' },
    ]),
    ['no HTTP at all', rawAnswer('hello\r\n'), { error: 'connection', statusCode: null }],
    ['a hang-up', rawAnswer(''), { error: 'connection', errorCode: 'ECONNRESET' }],
    [
      'NUL and a stray byte',
      answer(200, Buffer.from('6f6b00ff', 'hex')),
      { error: null, responseBody: 'ok\uFFFD\uFFFD' },
    ],
    ['a letter split by the cut', answer(200, `a${'я'.repeat(3000)}`), { responseBody: `a${'я'.repeat(2047)}` }],
    [
      'windows-1251',
      answer(500, Buffer.from('cef8e8e1eae0', 'hex'), cp1251),
      { error: 'http_status', responseBody: 'Ошибка' },
    ],
    [
      'an unknown charset',
      answer(500, 'Ошибка', { 'Content-Type': 'text/html; charset=utf8mb4' }),
      { responseBody: 'Ошибка' },
    ],
    ['a malformed type', answer(500, 'Ошибка', { 'Content-Type': 'html' }), { responseBody: 'Ошибка' }],
    ['301', answer(301, '', { Location: '/hook/' }), { error: 'redirect', statusCode: 301, location: '/hook/' }],
    ['a Location in UTF-8', rawAnswer('HTTP/1.1 302 Found\r\nLocation: /вход\r\n\r\n'), { location: '/вход' }],
    ...Object.entries({ gzip: gzipSync, deflate: deflateSync, br: quickBrotli }).flatMap(
      ([encoding, compress]): [string, Handler, object][] => {
        const page = (bytes: Buffer) => answer(500, compress(bytes), { 'Content-Encoding': encoding })
        const noise = randomBytes(300_000).toString('hex')
        return [
          [`a page in ${encoding}`, page(Buffer.from('Ошибка')), { responseBody: 'Ошибка' }],
          [`a long page in ${encoding}`, page(Buffer.from(noise)), { responseBody: noise.slice(0, 4096) }],
          [`20 MB in ${encoding}`, page(Buffer.alloc(20e6, 'x')), { responseBody: 'x'.repeat(4096) }],
          [
            `text called ${encoding}`,
            answer(500, 'Oops!', { 'Content-Encoding': encoding }),
            { responseBody: 'Oops!' },
          ],
        ]
      },
    ),
    ...[
      'Set-Cookie: a=\x01\r\nContent-Length: 4\r\n\r\nslow',
      'X Powered By: PHP\r\n\r\nslow',
      'X Powered By: PHP\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nslow\r\n0\r\n\r\n',
    ].map((rest): [string, Handler, object] => [
      `429 with a wait and a Location, then ${JSON.stringify(rest)}`,
      rawAnswer(`HTTP/1.1 429 Too Many\r\nRetry-After: 900\r\nLocation: /wait\r\n${rest}`),
      { statusCode: 429, retryAfter: '900', location: '/wait', responseBody: 'slow' },
    ]),
    [
      '429 with byte 01 in a cookie, and the rest in a later packet',
      (_request, { socket }) => {
        socket!.write('HTTP/1.1 429 Too Many\r\nSet-Cookie: a=\x01\r\n')
        setTimeout(() => socket!.end('Retry-After: 900\r\n\r\nslow'), 20)
      },
      { statusCode: 429, retryAfter: '900', responseBody: 'slow' },
    ],
    ['429', answer(429, '', { 'Retry-After': '120' }), { error: 'http_status', retryAfter: '120' }],
  ])('%s', async (_name, handler, outcome) => {
    const { post, receiver } = await setUp(handler)
    expect(await post()).toMatchObject(outcome)
    expect(receiver.requests).toHaveLength(1)
  })

  test.each([200, 500])('%i with an endless body is judged by its status, and hung up on', async (statusCode) => {
    let hungUp = false
    const { post } = await setUp((_request, response) => {
      const pour = () => response.write('x'.repeat(65_536))
      response
        .writeHead(statusCode)
        .on('drain', pour)
        .on('close', () => (hungUp = true))
      pour()
    })
    expect(await post({ deadline: inSeconds(3600) })).toMatchObject({ statusCode, responseBody: 'x'.repeat(4096) })
    await expect.poll(() => hungUp).toBe(true)
  })

  test('at the deadline, a dripping 200 is a delivery and silence is a timeout', async () => {
    const dripping = await setUp((_request, response) => response.write('o'))
    const silent = await setUp(() => {})
    const deadline = inSeconds(3)
    expect(await Promise.all([dripping.post({ deadline }), silent.post({ deadline })])).toMatchObject([
      { error: null, statusCode: 200, responseBody: 'o' },
      { error: 'timeout', statusCode: null, ip: '127.0.0.1' },
    ])
  })

  test('the concealed values are not gone through again for every chunk', async () => {
    const chunks = '1\r\nx\r\n'.repeat(5000)
    const { post } = await setUp(rawAnswer(`HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n${chunks}0\r\n\r\n`))
    let reads = 0
    const conceal = Object.defineProperty<string[]>([], 0, { get: () => `secret-${++reads}` })
    expect(await post({ conceal })).toMatchObject({ responseBody: 'x'.repeat(4096) })
    expect(reads).toBe(2)
  })

  test('a concealed value is masked in a compressed page', async () => {
    const { post } = await setUp(answer(500, gzipSync('KEY=p@ssword'), { 'Content-Encoding': 'gzip' }))
    expect(await post({ conceal: ['p@ssword'] })).toMatchObject({ responseBody: 'KEY=****' })
  })

  test('concealed values are masked in the body, across the cut, and in Location', async () => {
    const filler = '.'.repeat(4096 - 'p@ssword'.length - 3)
    const { post } = await setUp(answer(302, `p@ssword${filler}p@ssword`, { Location: '/login?p=p%40ssword' }))
    expect(await post({ conceal: ['p@ssword'] })).toMatchObject({
      responseBody: `****${filler}****`,
      location: '/login?p=****',
    })
  })
})

describe('kept-alive connections', () => {
  test('one serves request after request', async () => {
    const { post } = await setUp((_request, response) => response.end(String(response.socket?.remotePort)))
    expect((await post()).responseBody).toBe((await post()).responseBody)
  })

  test('one whose answer had two kinds of length is not used again', async () => {
    const { post } = await setUp((_request, { socket }) => {
      const body = `5\r\n${String(socket!.remotePort).padStart(5)}\r\n0\r\n\r\n`
      socket!.write(`HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nContent-Length: 99\r\n\r\n${body}`)
    })
    const [first, second] = [await post(), await post({ deadline: inSeconds(5) })]
    expect(second).toMatchObject({ error: null, responseBody: expect.stringMatching(/\d{4}$/) })
    expect(second.responseBody).not.toBe(first.responseBody)
  })

  test('when all of them turn out closed, the request goes once more, on a new one', async () => {
    const used = new WeakSet<object>()
    const { post, receiver } = await setUp((_request, response) => {
      if (used.has(response.socket!)) return response.destroy()
      used.add(response.socket!)
      response.end()
    })
    await Promise.all([post(), post(), post()])
    expect(await post()).toMatchObject({ error: null, statusCode: 200 })
    expect(receiver.requests).toHaveLength(5)
  })
})

describe('faults of ours reject, and so cost no attempt', () => {
  test.each(['EMFILE', 'ECONNREFUSED', 'ENETDOWN'])('a look-up fails with %s', async (code) => {
    const { post } = await setUp(undefined, { resolve: () => Promise.reject(errorWith(code)) })
    await expect(post()).rejects.toMatchObject({ code })
  })

  test('we close while a request is open', async () => {
    const { post, egress } = await setUp(() => egress.close())
    await expect(post()).rejects.toThrow('closed')
  })
})
