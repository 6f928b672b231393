import { Agent } from 'node:https'
import { createSecureContext } from 'node:tls'
import { checkHost, type HostVerdict } from './check-host'
import { classifyFailure } from './classify-failure'
import { createGuard } from './guard-connection'
import { inspectCertificate, type CertificateReport } from './inspect-certificate'
import { answered, noteRepeat, unanswered, type Outcome } from './outcome'
import { postOnce, type Exchange, type Post } from './post-once'
import { createResolver, type Resolver } from './resolve-name'
import { splitUrl } from './split-url'

export type { CertificateReport, HostVerdict, Post, Resolver }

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
  // A resumed session skips the certificate check, and would hide one that has expired since.
  const singleUse = new Agent({ ...connection, maxCachedSessions: 0 })
  const keptAlive = new Agent({ ...connection, maxCachedSessions: 0, keepAlive: true, timeout: IDLE_CONNECTION_MS })
  let closed = false

  async function post(request: Post): Promise<Outcome> {
    const parts = splitUrl(request.url)
    const refusal = guard.refuseLiteral(parts.host)
    if (refusal) return unanswered(refusal.failure, { stage: 'name' })

    const exchange = await postOnce(keptAlive, parts, request)
    if (closed || !metClosedConnection(exchange)) return outcomeOf(exchange, request)
    return noteRepeat(await outcomeOf(await postOnce(singleUse, parts, request), request), ['closed_connection'])
  }

  async function outcomeOf(exchange: Exchange, { conceal }: Post): Promise<Outcome> {
    if (exchange.response) return answered(exchange, exchange.response, conceal)
    if (closed) throw new Error('The outgoing connections were closed before the answer came.')
    const { ip, error, socket, clock } = exchange
    const trace = { stage: clock.stage, timings: clock.read() }
    if (exchange.timedOut || !error) return unanswered({ ip, error: 'timeout', errorCode: null }, trace)
    return unanswered(await classifyFailure(error, socket, ip), trace)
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
