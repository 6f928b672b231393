import type { CheckResult } from '@/lib/contract/checks'
import { formatEventTime } from '@/lib/contract/fields'
import type { CertificateReport } from '@/lib/webhooks/egress/create-egress'
import { judgeSilence } from '@/sdk/node/src/checks/judge-reply'

export type Finding = Omit<CheckResult, 'name'>

const DAY_MS = 86_400_000
const WARNING_DAYS = 14

export function judgeCertificate(report: CertificateReport, host: string, now: Date): Finding {
  if (report.ok) return judgeExpiry(report.issuer, report.expiresAt, now)
  const cause = report.errorCode ?? report.error
  if (report.error !== 'tls') return judgeSilence(cause)

  const failure = (code: Finding['code'], detail: string, values = {}) => ({ passed: false, detail, code, values })
  switch (cause) {
    case 'CERT_HAS_EXPIRED':
      return failure('certificate_expired', 'The certificate has expired. Renew it, and reload the web server.')
    case 'ERR_TLS_CERT_ALTNAME_INVALID':
      return failure('certificate_wrong_host', `The certificate is not for ${host}. Get one that names it.`, { host })
    case 'UNABLE_TO_VERIFY_LEAF_SIGNATURE':
      return failure(
        'certificate_incomplete_chain',
        "The server does not send its certificate's issuer. Serve the full chain with its intermediate " +
          'certificates, such as fullchain.pem, from a public authority.',
      )
    default:
      return failure(
        'certificate_untrusted',
        `TLS failed (${cause}). Serve HTTPS on this port, with a certificate from a public authority.`,
        { error_code: cause },
      )
  }
}

function judgeExpiry(issuer: string, expiresAt: Date, now: Date): Finding {
  const days = Math.floor((expiresAt.getTime() - now.getTime()) / DAY_MS)
  const values = { issuer, expires_at: formatEventTime(expiresAt), days }
  const detail = `The certificate is valid until ${values.expires_at.slice(0, 10)}.`
  // Only a warning, since some authorities issue certificates for a few days on purpose.
  return days < WARNING_DAYS
    ? {
        passed: true,
        detail: `${detail} It expires soon: see that it is renewed.`,
        code: 'certificate_expiring',
        values,
      }
    : { passed: true, detail, code: 'certificate_valid', values }
}
