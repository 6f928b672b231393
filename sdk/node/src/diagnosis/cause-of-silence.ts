import type { Cause } from './advice'
import type { Evidence } from './evidence'
import type { Stage } from './stages'

const BY_CODE: Record<string, Cause> = {
  ENOTFOUND: 'unknownName',
  ENODATA: 'unknownName',
  ECONNREFUSED: 'refused',
  CERT_HAS_EXPIRED: 'certificateExpired',
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: 'incompleteChain',
  UNABLE_TO_GET_ISSUER_CERT: 'incompleteChain',
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: 'untrustedCertificate',
  DEPTH_ZERO_SELF_SIGNED_CERT: 'untrustedCertificate',
  SELF_SIGNED_CERT_IN_CHAIN: 'untrustedCertificate',
  ERR_TLS_CERT_ALTNAME_INVALID: 'certificateForAnotherHost',
  ERR_SSL_TLSV13_ALERT_CERTIFICATE_REQUIRED: 'clientCertificate',
  ERR_SSL_TLSV1_ALERT_NO_APPLICATION_PROTOCOL: 'http2Only',
  HTTP2_FRAME: 'http2Only',
}

const BY_CODE_WITH_ISSUER: Record<string, Cause> = {
  // With one certificate alone, a missing intermediate and an unknown root look the same.
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: 'unknownIssuer',
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: 'unknownAuthority',
  // The operator gave an intermediate authority without its root.
  UNABLE_TO_GET_ISSUER_CERT: 'unknownAuthority',
  SELF_SIGNED_CERT_IN_CHAIN: 'unknownAuthority',
}

const BY_STAGE: Record<Stage, { timedOut: Cause; broke: Cause }> = {
  name: { timedOut: 'dnsFailure', broke: 'dnsFailure' },
  connection: { timedOut: 'unreachable', broke: 'unreachable' },
  handshake: { timedOut: 'handshakeStalled', broke: 'handshakeCut' },
  request: { timedOut: 'requestUnsent', broke: 'requestUnsent' },
  answer: { timedOut: 'slowHandler', broke: 'dropped' },
}

/** Why no answer came. */
export function causeOfSilence({ error, error_code, issuer, stage }: Evidence): Cause {
  const code = error_code ?? ''
  if (error === 'blocked_address') return 'privateAddress'
  if (issuer && BY_CODE_WITH_ISSUER[code]) return BY_CODE_WITH_ISSUER[code]
  if (BY_CODE[code]) return BY_CODE[code]
  if (error === 'dns') return 'dnsFailure'
  if (code.startsWith('HPE_')) return 'notHttp'
  if (error === 'tls' && (!stage || stage === 'handshake')) return 'handshake'
  return stage ? BY_STAGE[stage][error === 'timeout' ? 'timedOut' : 'broke'] : 'noAnswer'
}
