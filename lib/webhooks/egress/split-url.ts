import { isIP } from 'node:net'

export interface UrlParts {
  /** The name to look up, or a bare address. A final dot stays: it turns search domains off. */
  host: string
  port: number
  /** For SNI, which takes neither an address nor a final dot. */
  servername: string
  /** The host, and a port other than 443: the Host header, and the key to a server's connections and sessions. */
  authority: string
  path: string
}

/** Splits a URL that `parseEndpointUrl` has normalised, leaving its path and query byte for byte. */
export function splitUrl(url: string): UrlParts {
  const { hostname, port, host: authority } = new URL(url)
  const host = hostname.replace(/^\[|\]$/g, '')
  const pathStart = url.indexOf('/', 'https://'.length)
  return {
    host,
    port: Number(port || 443),
    servername: isIP(host) ? '' : host.replace(/\.$/, ''),
    authority,
    path: pathStart < 0 ? '/' : url.slice(pathStart),
  }
}
