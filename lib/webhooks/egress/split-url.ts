import { isIP } from 'node:net'

export interface UrlParts {
  /** The name to look up, or a bare address. */
  host: string
  port: number
  /** For SNI, which takes neither an address nor a final dot. */
  servername: string
  hostHeader: string
  path: string
}

/** Splits a URL that `parseEndpointUrl` has normalised, leaving its path and query byte for byte. */
export function splitUrl(url: string): UrlParts {
  const { hostname, port, host: hostHeader } = new URL(url)
  const host = hostname.replace(/^\[|[\].]$/g, '')
  const pathStart = url.indexOf('/', 'https://'.length)
  return {
    host,
    port: Number(port || 443),
    servername: isIP(host) ? '' : host,
    hostHeader,
    path: pathStart < 0 ? '/' : url.slice(pathStart),
  }
}
