import { LRUCache } from 'lru-cache'
import { StageClock } from '@/sdk/node/src/diagnosis/stage-clock'
import type { Stage } from '@/sdk/node/src/diagnosis/stages'
import { checkHost, type HostVerdict } from './check-host'
import { chooseRoute } from './choose-route'
import { classifyFailure, type Silence } from './classify-failure'
import { createConnectionPool, type Connection } from './connection-pool'
import { createGuard } from './guard-connection'
import { createHandshakeQueue } from './handshake-queue'
import { inspectCertificate, type CertificateReport } from './inspect-certificate'
import { createConnector } from './open-connection'
import { answered, noteRepeat, unanswered, type Outcome } from './outcome'
import { postOnce, type Exchange, type Post } from './post-once'
import { createLookUpQueue } from './queue-look-ups'
import { createResolver, type Resolver } from './resolve-name'
import { splitUrl, type UrlParts } from './split-url'

export type { CertificateReport, HostVerdict, Post, Resolver }

/** The only way out to a partner. A partner's fault is a result; only a fault of ours rejects. */
export interface Egress {
  checkHost(url: string): Promise<HostVerdict>
  /** Undefined if a connection to this URL is ready. Otherwise it resolves when a new one may be begun. */
  awaitTurn(url: string): Promise<void> | undefined
  post(post: Post): Promise<Outcome>
  inspectCertificate(url: string, deadline: number): Promise<CertificateReport>
  /** Drops every connection. A request that is still open rejects, since the partner is not to blame. */
  close(): void
}

export interface EgressOptions {
  allowedCidrs: readonly string[]
  /** The URL of EGRESS_PROXY. */
  proxy?: string
  /** Trust these authorities instead of Node's own list and NODE_EXTRA_CA_CERTS. */
  ca?: string | string[]
  resolve?: Resolver
}

export function createEgress({ allowedCidrs, proxy, ca, resolve }: EgressOptions): Egress {
  const lookUps = createLookUpQueue()
  const guard = createGuard(allowedCidrs, resolve ?? createResolver(lookUps.lookUp))
  const route = chooseRoute(proxy)
  const connector = createConnector(guard, route.dial, ca)
  const pool = createConnectionPool()
  const awaitHandshake = createHandshakeQueue()
  const urls = new LRUCache<string, UrlParts>({ max: 10_000, memoMethod: splitUrl })
  let closed = false

  function assertOpen() {
    if (closed) throw new Error('The outgoing connections were closed before the answer came.')
  }

  async function postOn(connection: Connection, parts: UrlParts, request: Post, clock = new StageClock('request')) {
    const exchange = await postOnce(connection, parts.path, request, clock)
    pool.release(connection, exchange.response?.headers['keep-alive'])
    return exchange
  }

  async function postOnNew(parts: UrlParts, request: Post): Promise<Exchange> {
    assertOpen()
    const clock = new StageClock(parts.servername ? 'name' : 'connection')
    const opening = await connector.open(parts, request.deadline, clock, true)
    if (!opening.socket) return { ...opening, response: null, chunks: [], reusedSocket: false, clock }
    return postOn(pool.add(opening.socket, parts.authority, opening.ip), parts, request, clock)
  }

  async function post(request: Post): Promise<Outcome> {
    const parts = urls.memo(request.url)
    const connection = pool.take(parts.authority)
    const exchange = await (connection ? postOn(connection, parts, request) : postOnNew(parts, request))
    if (!metClosedConnection(exchange)) return outcomeOf(exchange, request)
    return noteRepeat(await outcomeOf(await postOnNew(parts, request), request), ['closed_connection'])
  }

  async function explain(silence: Silence, stage: Stage) {
    assertOpen()
    const failure = await classifyFailure(silence)
    if (stage !== 'name' && failure.error !== 'blocked_address') await route.confirm()
    return failure
  }

  async function outcomeOf(exchange: Exchange, { conceal }: Post): Promise<Outcome> {
    if (exchange.response) return answered(exchange, exchange.response, conceal)
    const { stage } = exchange.clock
    const timings = exchange.clock.read()
    return unanswered(await explain(exchange, stage), { stage, timings })
  }

  return {
    awaitTurn(url) {
      const { authority } = urls.memo(url)
      return pool.hasIdle(authority) ? undefined : awaitHandshake(authority, pool.keepsConnections(authority))
    },
    post,
    checkHost: (url) => checkHost(guard, url),
    inspectCertificate: (url, deadline) => inspectCertificate(connector.open, explain, url, deadline),
    close() {
      closed = true
      connector.close()
      pool.close()
      lookUps.close()
    },
  }
}

function metClosedConnection({ reusedSocket, response, error }: Exchange): boolean {
  // An HPE_ code means that the server did answer, though not in HTTP.
  return reusedSocket && !response && error !== null && !error.code?.startsWith('HPE_')
}
