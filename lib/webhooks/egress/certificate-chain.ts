import type { DetailedPeerCertificate } from 'node:tls'

const LONGEST_NAME = 100

/** A server's certificate and those above it. A root is its own issuer. */
export function chainOf(leaf: DetailedPeerCertificate) {
  const chain = new Set<DetailedPeerCertificate>()
  for (let link = leaf; link && !chain.has(link); link = link.issuerCertificate) chain.add(link)
  return [...chain]
}

/** The name of the authority in which a chain ends. The server chose it, so only visible characters are kept. */
export function issuerOfChain(leaf: DetailedPeerCertificate) {
  const issuer = chainOf(leaf).at(-1)?.issuer
  const name = [...String(issuer?.CN ?? issuer?.O ?? '').replace(/\p{C}/gu, '')].slice(0, LONGEST_NAME).join('')
  return name || undefined
}
