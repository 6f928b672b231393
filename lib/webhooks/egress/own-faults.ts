import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { isIPv6 } from 'node:net'

export type NetworkError = Error & { code?: string; address?: string; errors?: NetworkError[] }

/** The code of a proxy's word that it could not connect to the partner. */
export const PROXY_UNREACHED = 'PROXY_CONNECT_FAILED'

export const WAITED_TOO_LONG = 'WAITED_TOO_LONG'

export const waitedTooLong = (message = 'The lease would end before the timeout.') =>
  Object.assign(new Error(message), { code: WAITED_TOO_LONG })

/** Our proxy is away, or refuses us. */
export class ProxyFault extends Error {
  override readonly name = 'ProxyFault'
  constructor(
    readonly reason: string,
    cause?: Error,
  ) {
    super(`The proxy of EGRESS_PROXY failed: ${reason}.`, { cause })
  }
}

const OUT_OF_RESOURCES = ['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS', 'EAI_MEMORY']
// No local address or port is free, the interface is down, or this machine's firewall says no.
const LOCAL_NETWORK = ['EADDRNOTAVAIL', 'EADDRINUSE', 'EAGAIN', 'ENETDOWN', 'EPERM', 'EACCES']
// A partner's name servers never speak to us, so these can come only from our own resolver.
const RESOLVER_AWAY = ['ECONNREFUSED', 'ERESOLVERDOWN', 'ENETUNREACH']

/** When every address of a name fails, the first tells most: the later ones are often IPv6 with no route. */
export const firstError = (error: NetworkError) => error.errors?.[0] ?? error

const ranOut = (error: NetworkError): boolean =>
  OUT_OF_RESOURCES.includes(error.code ?? '') || (error.errors?.some(ranOut) ?? false)

export const isResolverAway = ({ code = '' }: NetworkError) =>
  RESOLVER_AWAY.includes(code) || LOCAL_NETWORK.includes(code)

export const isOwnLookUpFault = (error: NetworkError) => ranOut(error) || isResolverAway(error)

/** Connecting a UDP socket only consults this machine's routing table. Nothing is sent. */
async function hasRouteTo(address: string) {
  const socket = createSocket('udp4')
  socket.connect(443, address)
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.close())
}

/** Whether a connection failed through this machine or its network, which no partner should pay for. */
export async function isOwnConnectionFault(error: NetworkError) {
  if (ranOut(error)) return true
  const { code = '', address } = firstError(error)
  // A machine may have no IPv6 for good. A partner that has nothing else must be told, and not kept waiting for ever.
  if (address && isIPv6(address)) return code === 'ENETDOWN'
  // A router near the partner can say this too.
  if (code === 'ENETUNREACH' && address) return !(await hasRouteTo(address))
  return LOCAL_NETWORK.includes(code)
}
