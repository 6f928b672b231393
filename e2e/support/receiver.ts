import { once } from 'node:events'
import type { IncomingHttpHeaders, ServerResponse } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import Stripe from 'stripe'
import type { Identity } from '@/bin/demo/issue-certificates'
import { testAuthority } from './certificates'

export interface Received {
  /** With the query, as it came. */
  path: string
  headers: IncomingHttpHeaders
  body: Buffer
  /** The body as JSON. */
  readonly event: { id: number; type: string; created_at: string; data: Record<string, unknown> }
  /** When the body had arrived, on the clock of `Date.now()`. */
  at: number
}

export type Handler = (request: Received, response: ServerResponse) => void

export interface Receiver {
  /** `https://localhost:<port>/hook`. Any other path is served too. */
  url: string
  port: number
  requests: Received[]
  /** The most requests that have waited for an answer at once. */
  readonly peakOpen: number
  /** Changes how later requests are answered; with no handler, back to 204. */
  respond(handler?: Handler): void
  close(): Promise<void>
}

const accept: Handler = (_request, response) => response.writeHead(204).end()

/** A partner's server on loopback, behind real TLS: under the test authority, unless given another identity. */
export async function startReceiver(handler: Handler = accept, identity?: Identity): Promise<Receiver> {
  const { key, cert } = identity ?? (await testAuthority())
  const requests: Received[] = []
  const open = new Set<ServerResponse>()
  let peakOpen = 0

  const server = createServer({ key, cert }, (request, response) => {
    // On a busy machine, the next request can come before the 'close' of one that has been answered.
    for (const earlier of open) if (earlier.writableEnded) open.delete(earlier)
    peakOpen = Math.max(peakOpen, open.add(response).size)
    response.on('close', () => open.delete(response))
    const chunks: Buffer[] = []
    request.on('data', (chunk: Buffer) => chunks.push(chunk))
    request.on('end', () => {
      const body = Buffer.concat(chunks)
      const received: Received = {
        path: request.url ?? '',
        headers: request.headers,
        body,
        get event() {
          return JSON.parse(body.toString())
        },
        at: Date.now(),
      }
      requests.push(received)
      handler(received, response)
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo

  return {
    url: `https://localhost:${port}/hook`,
    port,
    requests,
    get peakOpen() {
      return peakOpen
    },
    respond(next = accept) {
      handler = next
    },
    async close() {
      server.close()
      server.closeAllConnections()
    },
  }
}

/** Asks Stripe's library, whose signature scheme is the same: a verifier that shares no code with ours. */
export function verifiesWithStripe({ body, headers }: Pick<Received, 'body' | 'headers'>, secret: string): boolean {
  try {
    Stripe.webhooks.constructEvent(body, headers['x-whiteboard-signature'] ?? '', secret)
    return true
  } catch (error) {
    if (error instanceof Stripe.errors.StripeSignatureVerificationError) return false
    throw error
  }
}
