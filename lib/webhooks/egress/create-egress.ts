import { Agent, type AgentOptions, type RequestOptions } from 'node:https'
import { createSecureContext } from 'node:tls'
import { checkHost, type HostVerdict } from './check-host'
import { classifyFailure, type Failure, type FailureKind, type GuardError } from './classify-failure'
import { createGuard } from './guard-connection'
import { inspectCertificate, type CertificateReport } from './inspect-certificate'
import { postOnce, type Exchange, type Post } from './post-once'
import { readAnswer, type Answer } from './read-answer'
import { createResolver, type Resolver } from './resolve-name'
import { splitUrl, type UrlParts } from './split-url'

export type { CertificateReport, HostVerdict, Post, Resolver }

export interface Outcome {
  ip: string | null
  statusCode: number | null
  responseBody: string | null
  error: Answer['error'] | FailureKind
  /** Node's code for the failure, such as CERT_HAS_EXPIRED or ECONNREFUSED. */
  errorCode: string | null
  location: string | null
  retryAfter: string | null
}

/** The only way out to a partner. A partner's fault is a result; only a fault of ours rejects. */
export interface Egress {
  checkHost(url: string): Promise<HostVerdict>
  post(post: Post): Promise<Outcome>
  inspectCertificate(url: string, deadline: number): Promise<CertificateReport>
  /** Drops every connection. A request that is still open rejects, since the partner is not to blame. */
  close(): void
}

export interface EgressOptions {
  allowedCidrs: readonly string[]
  resolve?: Resolver
  /** Trust this authority instead of Node's own list and NODE_EXTRA_CA_CERTS. */
  ca?: string
}

// Well under the time after which a NAT forgets a quiet connection without telling either end.
const IDLE_CONNECTION_MS = 20_000
// Node abandons an address after this long, and its default of 250 ms is less than a round trip to a distant school.
const NEXT_ADDRESS_AFTER_MS = 2000
const REMEMBERED_URLS = 1000

/** An agent copies its own options for every request, so those of a connection are added only when one is made. */
function createAgent(connection: RequestOptions, pooling: AgentOptions) {
  // A resumed session skips the certificate check, and would hide one that has expired since.
  const agent = new Agent({ maxCachedSessions: 0, ...pooling })
  const connect = agent.createConnection.bind(agent)
  agent.createConnection = (options, done) => connect({ ...options, ...connection }, done)
  return agent
}

export function createEgress({ allowedCidrs, resolve = createResolver(), ca }: EgressOptions): Egress {
  const guard = createGuard(allowedCidrs, resolve)
  const connection = {
    lookup: guard.lookup,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_AFTER_MS,
    secureContext: createSecureContext({ ca }),
    // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
    rejectUnauthorized: true,
  }
  const keptAlive = createAgent(connection, { keepAlive: true, timeout: IDLE_CONNECTION_MS })
  const singleUse = createAgent(connection, {})
  let closed = false
  const routes = new Map<string, { parts: UrlParts; refusal: GuardError | null }>()

  function routeTo(url: string) {
    if (!routes.has(url)) {
      if (routes.size >= REMEMBERED_URLS) routes.clear()
      const parts = splitUrl(url)
      routes.set(url, { parts, refusal: guard.refuseLiteral(parts.host) })
    }
    return routes.get(url)!
  }

  async function post(request: Post): Promise<Outcome> {
    const { parts, refusal } = routeTo(request.url)
    if (refusal) return unanswered(refusal.failure)

    let exchange = await postOnce(keptAlive, parts, request)
    if (!closed && metClosedConnection(exchange)) exchange = await postOnce(singleUse, parts, request)

    const { ip, response, chunks, error, socket } = exchange
    if (response) return { ip, errorCode: null, ...readAnswer(response, chunks, request.conceal) }
    if (closed) throw new Error('The outgoing connections were closed before the answer came.')
    if (exchange.timedOut || !error) return unanswered({ ip, error: 'timeout', errorCode: null })
    return unanswered(classifyFailure(error, socket, ip))
  }

  return {
    post,
    checkHost: (url) => checkHost(guard, url),
    inspectCertificate: (url, deadline) => inspectCertificate(guard, connection, url, deadline),
    close() {
      closed = true
      keptAlive.destroy()
      singleUse.destroy()
    },
  }
}

function metClosedConnection({ reusedSocket, response, timedOut, error }: Exchange): boolean {
  // An HPE_ code means that the server did answer, though not in HTTP.
  return reusedSocket && !response && !timedOut && !error?.code?.startsWith('HPE_')
}

function unanswered(failure: Failure): Outcome {
  return { ...failure, statusCode: null, responseBody: null, location: null, retryAfter: null }
}
