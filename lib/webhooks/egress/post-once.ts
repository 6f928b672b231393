import { request as httpRequest } from 'node:http'
import type { StageClock } from '@/sdk/node/src/diagnosis/stage-clock'
import type { Connection } from './connection-pool'
import type { NetworkError } from './own-faults'
import { bytesToRead, KEPT_BYTES, type AnswerHead } from './read-answer'
import { salvageAnswer } from './salvage-answer'

export interface Post {
  /** As `parseEndpointUrl` gave it. */
  url: string
  /** All but Host, Content-Length and Connection. */
  headers: Record<string, string>
  body: string | Uint8Array
  /** When to give up, on the clock of `Date.now()`. */
  deadline: number
  /** If given, a new connection waits its turn, which moves the deadline. A longer wait than this is a fault of ours. */
  mayWaitMs?: number
  /** Whose turn that is. */
  partnerId?: string
  /** Values to mask in whatever is kept of the answer. */
  conceal: readonly string[]
}

/** What one request came to. With a `response`, any later error or timeout is of no account. */
export interface Exchange {
  ip: string | null
  response: AnswerHead | null
  chunks: Buffer[]
  /** With no `response` either, the time ran out. */
  error: NetworkError | null
  reusedSocket: boolean
  clock: StageClock
}

// Long cookie and policy headers pass Node's default of 16 KiB, which would fail a good 200.
const MAX_HEADER_BYTES = 128 * 1024
// Interim answers, blank lines and chunk extensions count toward no other limit, and could keep this thread for ever.
const MOST = { interimAnswers: 100, bytes: 1024 * 1024 }
const SALVAGED_BYTES = 4 * KEPT_BYTES

const endless = () => Object.assign(new Error('The answer does not end.'), { code: 'HPE_HEADER_OVERFLOW' })

type Release = (connection: Connection, keepAlive: string | string[] | undefined) => void

/** Sends one request and gathers the start of its answer. Resolves once the connection, free or closed, is released. */
export function postOnce(
  connection: Connection,
  path: string,
  post: Post,
  clock: StageClock,
  release: Release,
): Promise<Exchange> {
  return new Promise((resolve) => {
    const { socket, authority, ip, reused } = connection
    const body = Buffer.from(post.body)
    // As a flat list, headers are written without being indexed first.
    const headers = ['Host', authority]
    for (const name in post.headers) headers.push(name, post.headers[name]!)
    headers.push('Content-Length', String(body.length), 'Connection', 'keep-alive')
    // With no agent, Node opens nothing by itself and heeds no proxy variable.
    const request = httpRequest({
      createConnection: () => socket,
      method: 'POST',
      path,
      headers,
      maxHeaderSize: MAX_HEADER_BYTES,
      // Browsers and curl take a control character in a cookie, so partners never notice one. We pass no answer on.
      insecureHTTPParser: true,
    })
    request.shouldKeepAlive = true
    const exchange: Exchange = { ip, response: null, chunks: [], error: null, reusedSocket: reused, clock }
    clock.watchSending(request)

    let timedOut = false
    const timer = setTimeout(() => {
      timedOut = true
      request.destroy()
    }, post.deadline - Date.now())

    // Node gives up on some headers even so, but what came until then still counts.
    const start: Buffer[] = []
    let startSize = 0
    connection.onData = (chunk) => {
      if (startSize < SALVAGED_BYTES) start.push(chunk)
      startSize += chunk.length
      if (startSize > MOST.bytes) request.destroy(endless())
    }
    let interimAnswers = 0
    request.on('information', () => ++interimAnswers > MOST.interimAnswers && request.destroy(endless()))

    request.on('response', (response) => {
      exchange.response = response
      // Where such an answer ends is unclear, so its rest must not pass for the next request's answer.
      if (response.headers['transfer-encoding'] && response.headers['content-length']) request.shouldKeepAlive = false
      let size = 0
      let enough: number | undefined
      response.on('data', (chunk: Buffer) => {
        exchange.chunks.push(chunk)
        size += chunk.length
        if (size > KEPT_BYTES && size > (enough ??= bytesToRead(post.conceal))) request.destroy()
      })
    })
    // Without a listener, Node drops a 101 and its connection in silence.
    request.on('upgrade', (response) => {
      exchange.response = response
      socket.destroy()
    })
    request.on('error', (error) => timedOut || (exchange.error ??= error))
    request.on('close', () => {
      clearTimeout(timer)
      connection.onData = null
      if (!exchange.response) {
        Object.assign(exchange, salvageAnswer(Buffer.concat(start).toString('latin1', 0, SALVAGED_BYTES)))
      }
      release(connection, exchange.response?.headers['keep-alive'])
      resolve(exchange)
    })
    request.end(body)
  })
}
