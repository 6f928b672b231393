import { useTranslations } from 'next-intl'
import type { CheckResult } from '@/lib/contract/checks'
import { Badge } from '@/lib/portal/ui/badge'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { AdviceText } from '../deliveries/advice-text'
import type { AdviceKind } from '../deliveries/advise-on'

/** Findings that a real delivery can meet too, and that have the same fix. */
const sharedAdvice = {
  name_unresolvable: 'unknownName',
  address_not_public: 'privateAddress',
  certificate_expired: 'certificateExpired',
  certificate_wrong_host: 'certificateForAnotherHost',
  certificate_incomplete_chain: 'incompleteChain',
  certificate_untrusted: 'untrustedCertificate',
  timeout: 'slowHandler',
  redirected: 'redirect',
  csrf: 'djangoCsrf',
  not_found: 'notFound',
  rejected: 'signature',
} as const satisfies Partial<Record<CheckResult['code'], AdviceKind>>

const isShared = (code: CheckResult['code']): code is keyof typeof sharedAdvice => code in sharedAdvice

const tones = { passed: 'success', warning: 'warning', failed: 'danger', skipped: 'neutral' } as const

function verdictOf({ passed, code }: CheckResult) {
  if (code === 'skipped') return 'skipped'
  if (code === 'certificate_expiring') return 'warning'
  return passed ? 'passed' : 'failed'
}

/** What a check saw and, on a failure, how to fix it. */
export function CheckFinding({ result: { code, values } }: { result: CheckResult }) {
  const t = useTranslations('checks')
  if (isShared(code)) return <AdviceText advice={{ kind: sharedAdvice[code], values }} />
  const expiry = () => <LocalTime format="date" value={String(values.expires_at)} />
  return t.rich(`findings.${code}`, { ...values, ...richTags, expiry })
}

export function CheckRow({ result }: { result: CheckResult }) {
  const t = useTranslations('checks')
  const verdict = verdictOf(result)
  return (
    <li className="grid items-start gap-x-4 gap-y-1 px-4 py-2.5 sm:px-5 md:grid-cols-[7.5rem_15rem_1fr]">
      <span>
        <Badge tone={tones[verdict]}>{t(`verdicts.${verdict}`)}</Badge>
      </span>
      <span className="font-medium">{t(`names.${result.name}`)}</span>
      <div className={`min-w-0 wrap-anywhere ${verdict === 'failed' ? '' : 'text-muted'}`}>
        <CheckFinding result={result} />
      </div>
    </li>
  )
}
