import { isIP } from 'node:net'
import ipaddr from 'ipaddr.js'
import { GuardError, LookUpFault } from './classify-failure'
import { createAddressJudge } from './judge-address'
import { isOwnLookUpFault, type NetworkError } from './own-faults'
import type { Resolver } from './resolve-name'

export interface Guard {
  /** The addresses of a host that we may connect to, IPv4 first. Rejects with a `GuardError` otherwise. */
  addressesOf(host: string, deadline: number): Promise<string[]>
}

export function createGuard(allowedCidrs: readonly string[], resolve: Resolver): Guard {
  const mayConnect = createAddressJudge(allowedCidrs)

  async function addressesOf(host: string, deadline: number): Promise<string[]> {
    const found = isIP(host) ? [host] : await resolve(host, deadline).catch(refuseName)
    if (found.length === 0) throw unresolved('ENODATA')
    const permitted = found.filter(mayConnect)
    const refused = found.find((address) => !permitted.includes(address))
    // `localhost` is both 127.0.0.1 and ::1, and an operator who allows one of them means it to work.
    if (refused !== undefined && !(permitted.length > 0 && found.every(isLoopback))) throw blocked(refused)
    // A school's IPv6 record is far more often the dead one.
    return permitted.sort((a, b) => isIP(a) - isIP(b))
  }

  return { addressesOf }
}

function isLoopback(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.parse(address).range() === 'loopback'
}

function refuseName(error: NetworkError): never {
  throw isOwnLookUpFault(error) ? new LookUpFault(error) : unresolved(error.code ?? null)
}

function unresolved(errorCode: string | null): GuardError {
  return new GuardError({ ip: null, error: 'dns', errorCode })
}

function blocked(ip: string): GuardError {
  return new GuardError({ ip, error: 'blocked_address', errorCode: null })
}
