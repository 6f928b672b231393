import type { TLSSocket } from 'node:tls'

export type FailureKind = 'timeout' | 'dns' | 'blocked_address' | 'connection' | 'tls'

/** Why no answer came. `ip` is the address that we tried or refused, if it got that far. */
export interface Failure {
  ip: string | null
  error: FailureKind
  errorCode: string | null
}

export type NetworkError = Error & { code?: string; address?: string; errors?: NetworkError[] }

const OUR_FAULTS = ['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS']

/** The guard's own refusal of a name or an address. */
export class GuardError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.error)
  }
}

/** Whether this machine ran out of something, which no partner should pay for. */
export function isOurFault(error: NetworkError): boolean {
  return OUR_FAULTS.includes(error.code ?? '') || (error.errors?.some(isOurFault) ?? false)
}

/** Sorts a connection's error by its code, never by its message. Throws it again if the fault is ours. */
export function classifyFailure(error: NetworkError, socket: TLSSocket | null, ip: string | null): Failure {
  if (error instanceof GuardError) return error.failure
  if (isOurFault(error)) throw error
  // When every address of a name fails, the first tells most: the later ones are often IPv6 with no route.
  const { code = null, address = null } = error.errors?.[0] ?? error
  const inTls = Boolean(socket?.authorizationError) || /^(ERR_SSL_|ERR_TLS_|EPROTO$)/.test(code ?? '')
  return { ip: ip ?? address, error: inTls ? 'tls' : 'connection', errorCode: code }
}
