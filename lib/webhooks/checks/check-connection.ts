import { domainToUnicode } from 'node:url'
import type { CheckResult } from '@/lib/contract/checks'
import type { Egress } from '@/lib/webhooks/egress/create-egress'
import { diagnose } from '@/sdk/node/src/diagnosis/diagnose'
import { judgeCertificate } from './judge-certificate'
import { reportOwnFault } from './report-own-fault'

/** The name, the address and the certificate, as far as the first that fails. */
export async function checkConnection(egress: Egress, url: string, timeoutMs: number): Promise<CheckResult[]> {
  const host = domainToUnicode(new URL(url).hostname)
  const verdict = await egress.checkHost(url)
  if (!verdict.ok && verdict.code === 'url_unresolvable') {
    // Our own resolver's fault is no evidence about the endpoint.
    const diagnosis = verdict.reason ? undefined : diagnose({ url, error: 'dns', error_code: verdict.errorCode })!
    const { detail } = diagnosis ?? verdict
    return [{ name: 'name', passed: false, detail, code: 'name_unresolvable', values: { host }, diagnosis }]
  }
  const name = {
    name: 'name',
    passed: true,
    detail: `${host} resolves.`,
    code: 'name_resolves',
    values: { host },
  } as const

  if (!verdict.ok) {
    const diagnosis = diagnose({ url, error: 'blocked_address', ip: verdict.ip })!
    const { detail, values } = diagnosis
    return [name, { name: 'address', passed: false, detail, code: 'address_not_public', values, diagnosis }]
  }
  const certificate = await egress.inspectCertificate(url, Date.now() + timeoutMs).then(
    (report) => judgeCertificate(report, url, new Date()),
    (error: unknown) => reportOwnFault('certificate', error),
  )
  const addresses = verdict.addresses.join(', ')
  return [
    name,
    {
      name: 'address',
      passed: true,
      detail: `We may send to ${addresses}.`,
      code: 'address_allowed',
      values: { addresses },
    },
    { name: 'certificate', ...certificate, values: { host, ...certificate.values } },
  ]
}
