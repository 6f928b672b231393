import type { Socket } from 'node:net'
import {
  checkServerIdentity,
  connect,
  createSecureContext,
  type DetailedPeerCertificate,
  type PeerCertificate,
  type TLSSocket,
} from 'node:tls'
import { LRUCache } from 'lru-cache'
import { chainOf, issuerOfChain } from './certificate-chain'
import type { UrlParts } from './split-url'

// A resumed session shows no certificate, so a server must show one again this often, and when its chain expires.
const VERIFIED_FOR_MS = 3_600_000
// Each takes about 2 KB.
const MOST_SESSIONS = 10_000

/** A certificate that did not pass. `issuer` is the authority in which its chain ends. */
export class CertificateError extends Error {
  constructor(
    readonly code: string,
    readonly issuer: string | undefined,
  ) {
    super(`The certificate was refused with ${code}.`)
  }
}

const expiryOf = (leaf: PeerCertificate) =>
  Math.min(...chainOf(leaf as DetailedPeerCertificate).map(({ valid_to }) => Date.parse(valid_to)))

/** Makes the function that secures a connection. With no `ca`, Node's own authorities are trusted. */
export function createHandshaker(ca?: string | string[]) {
  const secureContext = createSecureContext({ ca })
  // By host name and port: Node does not compare the name when it resumes.
  const sessions = new LRUCache<string, { session: Buffer; verifiedUntil: number }>({ max: MOST_SESSIONS })

  /** Nothing may be written to `socket` until `verified` resolves. */
  return (transport: Socket, { host, servername, authority }: UrlParts, mayResume: boolean) => {
    const kept = mayResume ? sessions.get(authority) : undefined
    let verifiedUntil = kept?.verifiedUntil ?? 0
    const session = verifiedUntil > Date.now() ? kept?.session : undefined
    const socket: TLSSocket = connect({
      socket: transport,
      host,
      servername,
      secureContext,
      session,
      // We refuse it ourselves, below. Node would throw the chain away before its issuer could be read.
      rejectUnauthorized: false,
      checkServerIdentity(name, certificate) {
        verifiedUntil = Math.min(Date.now() + VERIFIED_FOR_MS, expiryOf(certificate))
        return checkServerIdentity(name, certificate)
      },
    })
    socket.on('session', (next) => socket.authorized && sessions.set(authority, { session: next, verifiedUntil }))
    const verified = new Promise<void>((resolve, reject) => {
      socket.on('secureConnect', () => {
        if (socket.authorized) return resolve()
        const issuer = issuerOfChain(socket.getPeerCertificate(true))
        socket.destroy(new CertificateError(String(socket.authorizationError), issuer))
      })
      socket.on('error', reject)
    }).catch((error: unknown) => {
      sessions.delete(authority)
      throw error
    })
    return { socket, verified, offeredSession: session !== undefined }
  }
}
