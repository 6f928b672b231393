import type { IncomingMessage } from 'node:http'
import { isIPv6 } from 'node:net'
import type { ProxyClient } from './ask-proxy'
import type { Dial } from './dial-addresses'
import { firstError, PROXY_UNREACHED, ProxyFault, type NetworkError } from './own-faults'

// For a server that it cannot reach, tinyproxy answers 500, Squid 503, and others 502 or 504.
const UNREACHED = [500, 502, 503, 504]

function errorOf({ statusCode = 0, headers }: IncomingMessage, address: string, target: string): Error {
  // Squid has the same statuses for its own troubles, and names the cause.
  const cause = headers['x-squid-error']?.toString()
  if (UNREACHED.includes(statusCode) && (!cause || cause.startsWith('ERR_CONNECT_FAIL'))) {
    return Object.assign(new Error(`The proxy could not reach ${target}.`), { code: PROXY_UNREACHED, address })
  }
  return new ProxyFault(`it answered ${statusCode}${cause ? ` (${cause})` : ''} to CONNECT ${target}`)
}

/** Opens tunnels. The proxy is given the address that we checked, never a name. */
export function dialThroughProxy(proxy: ProxyClient): Dial {
  return (address, port) => {
    const target = `${isIPv6(address) ? `[${address}]` : address}:${port}`
    const { socket, answer } = proxy.ask('CONNECT', target, target)
    const connected = answer.then(
      (response) => {
        if (Math.floor(response.statusCode! / 100) !== 2) throw errorOf(response, address, target)
      },
      (error: NetworkError) => {
        throw new ProxyFault(`the connection to it failed with ${firstError(error).code}`, error)
      },
    )
    return { socket, connected }
  }
}
