import type { CheckResult } from '@/lib/contract/checks'
import { formatEventTime } from '@/lib/contract/fields'
import type { CertificateReport } from '@/lib/webhooks/egress/create-egress'
import { judgeDelivery } from '@/sdk/node/src/checks/judge-reply'
import type { Cause } from '@/sdk/node/src/diagnosis/advice'

export type Finding = Omit<CheckResult, 'name'>

const DAY_MS = 86_400_000
const WARNING_DAYS = 14

const CODES: Record<string, Finding['code']> = {
  certificateExpired: 'certificate_expired',
  certificateForAnotherHost: 'certificate_wrong_host',
  incompleteChain: 'certificate_incomplete_chain',
  unknownIssuer: 'certificate_incomplete_chain',
} satisfies Partial<Record<Cause, Finding['code']>>

export function judgeCertificate(report: CertificateReport, url: string, now: Date): Finding {
  if (report.ok) return judgeExpiry(report.issuer, report.expiresAt, now)
  const found = judgeDelivery({ url, ...report, error_code: report.errorCode })
  return report.error === 'tls' ? { ...found, code: CODES[found.diagnosis!.cause] ?? 'certificate_untrusted' } : found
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
