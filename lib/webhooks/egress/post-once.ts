import { request as httpsRequest, type Agent } from 'node:https'
import type { TLSSocket } from 'node:tls'
import { StageClock } from '@/sdk/node/src/diagnosis/stage-clock'
import type { NetworkError } from './own-faults'
import { bytesToRead, KEPT_BYTES, type AnswerHead } from './read-answer'
import { salvageAnswer } from './salvage-answer'
import type { UrlParts } from './split-url'

export interface Post {
  /** As `parseEndpointUrl` gave it. */
  url: string
  /** All but Host and Content-Length. */
  headers: Record<string, string>
  body: Buffer
  /** When to give up, on the clock of `Date.now()`. */
  deadline: number
  /** Values to mask in whatever is kept of the answer. */
  conceal: readonly string[]
}

/** What one request came to. With a `response`, any later error or timeout is of no account. */
export interface Exchange {
  ip: string | null
  response: AnswerHead | null
  chunks: Buffer[]
  error: NetworkError | null
  timedOut: boolean
  socket: TLSSocket | null
  reusedSocket: boolean
  clock: StageClock
}

// Long cookie and policy headers pass Node's default of 16 KiB, which would fail a good 200.
const MAX_HEADER_BYTES = 128 * 1024
const SALVAGED_BYTES = 4 * KEPT_BYTES

/** Sends one request and gathers the start of its answer. Resolves once the connection is free or closed. */
export function postOnce(agent: Agent, parts: UrlParts, post: Post): Promise<Exchange> {
  return new Promise((resolve) => {
    const { host, port, servername, path, hostHeader } = parts
    const headers = { Host: hostHeader, ...post.headers, 'Content-Length': post.body.length }
    const request = httpsRequest({
      agent,
      host,
      port,
      servername,
      path,
      headers,
      method: 'POST',
      maxHeaderSize: MAX_HEADER_BYTES,
      // Browsers and curl take a control character in a cookie, so partners never notice one. We pass no answer on.
      insecureHTTPParser: true,
    })
    const exchange: Exchange = {
      ip: null,
      response: null,
      chunks: [],
      error: null,
      timedOut: false,
      socket: null,
      reusedSocket: false,
      clock: new StageClock(servername !== ''),
    }
    exchange.clock.watchRequest(request)

    const timer = setTimeout(() => {
      exchange.timedOut = true
      request.destroy()
    }, post.deadline - Date.now())

    // Node gives up on some headers even so, but what came until then still counts.
    let start = ''
    const noteStart = (chunk: Buffer) => (start += chunk.toString('latin1', 0, SALVAGED_BYTES - start.length))

    request.on('socket', (socket) => {
      socket.prependListener('data', noteStart)
      exchange.socket = socket as TLSSocket
      exchange.reusedSocket = request.reusedSocket
      const noteAddress = () => (exchange.ip = socket.remoteAddress ?? null)
      if (socket.connecting) socket.once('connect', noteAddress)
      else noteAddress()
    })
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
    request.on('upgrade', (response, socket) => {
      exchange.response = response
      socket.destroy()
    })
    request.on('error', (error) => (exchange.error ??= error))
    request.on('close', () => {
      clearTimeout(timer)
      exchange.socket?.off('data', noteStart)
      if (!exchange.response) Object.assign(exchange, salvageAnswer(start))
      resolve(exchange)
    })
    request.end(post.body)
  })
}
