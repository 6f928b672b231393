import { isIP } from 'node:net'
import { generate } from 'selfsigned'

/** A private key and its certificate, in PEM, as `https.createServer` takes them. */
export interface Identity {
  key: string
  cert: string
}

const DAY_MS = 86_400_000

/** A throwaway authority, and a server's identity under it for this machine's own names. */
export async function issueLoopbackCertificates(): Promise<Identity & { caPem: string }> {
  const authority = await issueAuthority('Whiteboard Studio local CA')
  return { caPem: authority.cert, ...(await issueCertificate(authority, ['localhost', '127.0.0.1', '::1'])) }
}

/** A root authority or, given a parent, an intermediate one. */
export function issueAuthority(name: string, parent?: Identity): Promise<Identity> {
  return issue(name, {
    ca: parent,
    extensions: [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, critical: true },
    ],
  })
}

/** A server's identity for these names and addresses. */
export function issueCertificate(
  authority: Identity,
  hosts: [string, ...string[]],
  expiresAt?: Date,
): Promise<Identity> {
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: 7 as const, ip: host } : { type: 2 as const, value: host },
  )
  return issue(hosts[0], {
    ca: authority,
    ...(expiresAt && { notAfterDate: expiresAt }),
    extensions: [
      { name: 'extKeyUsage', serverAuth: true },
      { name: 'subjectAltName', altNames },
    ],
  })
}

async function issue(name: string, options: Parameters<typeof generate>[1]): Promise<Identity> {
  const issued = await generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    notBeforeDate: new Date(Date.now() - 30 * DAY_MS),
    notAfterDate: new Date(Date.now() + 365 * DAY_MS),
    ...options,
  })
  return { key: issued.private, cert: issued.cert }
}
