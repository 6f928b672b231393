import { LRUCache } from 'lru-cache'
import { StageClock } from '@/sdk/node/src/diagnosis/stage-clock'
import type { Stage } from '@/sdk/node/src/diagnosis/stages'
import { checkHost, type HostVerdict } from './check-host'
import { chooseRoute } from './choose-route'
import { classifyFailure, type Silence } from './classify-failure'
import { createConnectionPool, type Connection } from './connection-pool'
import { decompress } from './decompress'
import { createGuard } from './guard-connection'
import { createHandshakeQueue } from './handshake-queue'
import { inspectCertificate, type CertificateReport } from './inspect-certificate'
import { createConnector } from './open-connection'
import { answered, noteRepeat, unanswered, type Outcome } from './outcome'
import { waitedTooLong } from './own-faults'
import { postOnce, type Exchange, type Post } from './post-once'
import { createLookUpQueue } from './queue-look-ups'
import { bytesToRead } from './read-answer'
import { createResolver, type Resolver } from './resolve-name'
import { splitUrl, type UrlParts } from './split-url'

/** Makes requests to partners. A partner's fault is a result; only a fault of ours rejects. */
export interface Sender {
  checkHost(url: string): Promise<HostVerdict>
  post(post: Post): Promise<Outcome>
  /** When the sender had begun all that was asked before, in Unix milliseconds. */
  readClock(): Promise<number>
  inspectCertificate(url: string, deadline: number): Promise<CertificateReport>
  /** Drops every connection. A request that is still open rejects, since the partner is not to blame. */
  close(): void
}

export interface SenderListener {
  /** How many requests now wait to begin a connection, in this lane or to this server. */
  queueChanged(name: string, size: number): void
  /** A server has left a new connection open after its answer, or such a connection has closed. */
  keptChanged(authority: string, by: 1 | -1): void
}

export interface SenderOptions {
  allowedCidrs: readonly string[]
  /** The URL of EGRESS_PROXY. */
  proxy?: string
  /** Trust these authorities instead of Node's own list and NODE_EXTRA_CA_CERTS. */
  ca?: string | string[]
  resolve?: Resolver
}

export function createSender({ allowedCidrs, proxy, ca, resolve }: SenderOptions, listener: SenderListener): Sender {
  const lookUps = createLookUpQueue()
  const guard = createGuard(allowedCidrs, resolve ?? createResolver(lookUps.lookUp))
  const route = chooseRoute(proxy)
  const connector = createConnector(guard, route.dial, ca)
  const pool = createConnectionPool(listener.keptChanged)
  const awaitTurn = createHandshakeQueue(listener.queueChanged)
  const urls = new LRUCache<string, UrlParts>({ max: 10_000, memoMethod: splitUrl })
  let closed = false

  function assertOpen() {
    if (closed) throw new Error('The outgoing connections were closed before the answer came.')
  }

  const postOn = (connection: Connection, parts: UrlParts, request: Post, clock = new StageClock('request')) =>
    postOnce(connection, parts.path, request, clock, pool.release)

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

  /** The wait is ours, so the partner's time begins after it. */
  async function postInTurn(request: Post, mayWaitMs: number) {
    const { authority } = urls.memo(request.url)
    if (pool.hasIdle(authority)) return post(request)
    const since = Date.now()
    await awaitTurn(authority, pool.keepsConnections(authority), request.partnerId)
    const waitedMs = Date.now() - since
    if (waitedMs > mayWaitMs) throw waitedTooLong()
    return { ...(await post({ ...request, deadline: request.deadline + waitedMs })), waitedMs }
  }

  async function explain(silence: Silence, stage: Stage) {
    assertOpen()
    const failure = await classifyFailure(silence)
    if (stage !== 'name' && failure.error !== 'blocked_address') await route.confirm()
    return failure
  }

  /** It makes no promise for the usual answer. On Node 20 each one costs enough to show in the rate. */
  function outcomeOf(exchange: Exchange, { conceal }: Post): Outcome | Promise<Outcome> {
    const { response, chunks, clock } = exchange
    if (!response) {
      const stages = { stage: clock.stage, timings: clock.read() }
      return explain(exchange, stages.stage).then((failure) => unanswered(failure, stages))
    }
    const [body, encoding] = [Buffer.concat(chunks), response.headers['content-encoding']]
    const withBody = (plain: Buffer) => answered(exchange, response, plain, conceal)
    return encoding && body.length ? decompress(body, encoding, bytesToRead(conceal)).then(withBody) : withBody(body)
  }

  return {
    post: (request) => (request.mayWaitMs === undefined ? post(request) : postInTurn(request, request.mayWaitMs)),
    readClock: async () => performance.timeOrigin + performance.now(),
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
