import { errorCodeOf, isTlsFailure } from '@/sdk/node/src/diagnosis/evidence'
import { firstError, isOwnConnectionFault, ProxyFault, type NetworkError } from './own-faults'
import { CertificateError } from './shake-hands'

export type FailureKind = 'timeout' | 'dns' | 'blocked_address' | 'connection' | 'tls'

/** What is known when no answer came. With no `error`, the time ran out. `ip` is set once we have connected. */
export interface Silence {
  ip: string | null
  error: NetworkError | null
}

/** Why no answer came. `ip` is the address that we tried or refused, if it got that far. */
export interface Failure {
  ip: string | null
  error: FailureKind
  errorCode: string | null
  /** The authority in which a refused certificate's chain ends. */
  issuer?: string
}

/** The guard's own refusal of a name or an address. */
export class GuardError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.error)
  }
}

/** A look-up that failed on our side. Its code alone would not say so: ECONNREFUSED is also a partner's closed port. */
export class LookUpFault extends Error {
  override readonly name = 'LookUpFault'
  readonly code: string | undefined
  constructor(cause: NetworkError) {
    super(`Our own name look-up failed with ${cause.code}.`, { cause })
    this.code = cause.code
  }
}

/** Sorts a connection's error by its code, never by its message. Throws it again if the fault is ours. */
export async function classifyFailure({ ip, error }: Silence): Promise<Failure> {
  if (!error) return { ip, error: 'timeout', errorCode: null }
  if (error instanceof GuardError) return error.failure
  if (error instanceof CertificateError) return { ip, error: 'tls', errorCode: error.code, issuer: error.issuer }
  const first = firstError(error)
  if (first instanceof ProxyFault) throw first
  if (error instanceof LookUpFault || (await isOwnConnectionFault(error))) throw error
  const errorCode = errorCodeOf(first)
  return { ip: ip ?? first.address ?? null, error: isTlsFailure(errorCode, null) ? 'tls' : 'connection', errorCode }
}
