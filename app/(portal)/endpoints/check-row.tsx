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

export function CheckRow({ result }: { result: CheckResult }) {
  const t = useTranslations('checks')
  const { name, code, values } = result
  const verdict = verdictOf(result)
  const expiry = () => <LocalTime format="date" value={String(values.expires_at)} />
  return (
    <li className="grid items-start gap-x-4 gap-y-1 px-4 py-2.5 sm:px-5 md:grid-cols-[7.5rem_15rem_1fr]">
      <span>
        <Badge tone={tones[verdict]}>{t(`verdicts.${verdict}`)}</Badge>
      </span>
      <span className="font-medium">{t(`names.${name}`)}</span>
      <div className={`min-w-0 wrap-anywhere ${verdict === 'failed' ? '' : 'text-muted'}`}>
        {isShared(code) ? (
          <AdviceText advice={{ kind: sharedAdvice[code], values }} />
        ) : (
          t.rich(`findings.${code}`, { ...values, ...richTags, expiry })
        )}
      </div>
    </li>
  )
}
