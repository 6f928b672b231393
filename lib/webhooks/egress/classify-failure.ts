import type { TLSSocket } from 'node:tls'
import { errorCodeOf, isTlsFailure } from '@/sdk/node/src/diagnosis/evidence'
import { firstError, isOwnConnectionFault, type NetworkError } from './own-faults'

export type FailureKind = 'timeout' | 'dns' | 'blocked_address' | 'connection' | 'tls'

/** Why no answer came. `ip` is the address that we tried or refused, if it got that far. */
export interface Failure {
  ip: string | null
  error: FailureKind
  errorCode: string | null
}

/** The guard's own refusal of a name or an address. */
export class GuardError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.error)
  }
}

/** A look-up that failed on our side. Its code alone would not say so: ECONNREFUSED is also a partner's closed port. */
export class LookUpFault extends Error {
  readonly code: string | undefined
  constructor(cause: NetworkError) {
    super(`Our own name look-up failed with ${cause.code}.`, { cause })
    this.code = cause.code
  }
}

/** Sorts a connection's error by its code, never by its message. Throws it again if the fault is ours. */
export async function classifyFailure(
  error: NetworkError,
  socket: TLSSocket | null,
  ip: string | null,
): Promise<Failure> {
  if (error instanceof GuardError) return error.failure
  if (error instanceof LookUpFault || (await isOwnConnectionFault(error))) throw error
  const first = firstError(error)
  const errorCode = errorCodeOf(first)
  return { ip: ip ?? first.address ?? null, error: isTlsFailure(errorCode, socket) ? 'tls' : 'connection', errorCode }
}
