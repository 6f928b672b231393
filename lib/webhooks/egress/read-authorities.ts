import { X509Certificate } from 'node:crypto'
import { existsSync, readFileSync } from 'node:fs'
import tls from 'node:tls'
import { StartupError } from '@/lib/system/startup-error'

// OpenSSL stops reading in silence where two files were joined with no line break between them.
const PEM_BLOCK = /-----BEGIN CERTIFICATE-----[^-]*(-----END CERTIFICATE-----)?/g

/** The certificates in the file of EGRESS_CA_CERTS, in PEM. */
export function readAuthorities(file: string): string[] {
  try {
    const bytes = readFileSync(file)
    // With no such block it may be one certificate in DER, as Windows exports it.
    const blocks = bytes.toString('latin1').match(PEM_BLOCK) ?? [bytes]
    return blocks.map((block) => new X509Certificate(block).toString())
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException
    const fault = syscall ? `cannot be read (${code})` : 'holds something else, or a damaged one'
    throw new StartupError(`EGRESS_CA_CERTS must be a PEM file of certificates, and ${file} ${fault}.`)
  }
}

/** What Node trusts unasked. Giving it any authority replaces these, so they must be given too. */
export function defaultAuthorities(): readonly string[] {
  // From Node 22.15 on.
  const { getCACertificates } = tls as { getCACertificates?: () => string[] }
  if (getCACertificates) return getCACertificates()
  const extra = process.env.NODE_EXTRA_CA_CERTS
  return [...tls.rootCertificates, ...(extra && existsSync(extra) ? [readFileSync(extra, 'utf8')] : [])]
}
