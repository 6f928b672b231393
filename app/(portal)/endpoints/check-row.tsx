import { useTranslations } from 'next-intl'
import type { CheckResult } from '@/lib/contract/checks'
import type { checks } from '@/lib/portal/i18n/messages/en/checks'
import { Badge } from '@/lib/portal/ui/badge'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Advice } from '../deliveries/advice'
import { AdviceText } from '../deliveries/advice-text'

const tones = { passed: 'success', warning: 'warning', failed: 'danger', skipped: 'neutral' } as const

function verdictOf({ passed, code }: CheckResult) {
  if (code === 'skipped') return 'skipped'
  if (code === 'certificate_expiring') return 'warning'
  return passed ? 'passed' : 'failed'
}

/** What a check saw and, on a failure, how to fix it. */
export function CheckFinding({ result: { code, values, diagnosis } }: { result: CheckResult }) {
  const t = useTranslations()
  if (diagnosis) return <AdviceText diagnosis={diagnosis} />
  // With no diagnosis, it was our own resolver that failed.
  if (code === 'name_unresolvable') return t('problems.reasons.our_resolver')
  const expiry = () => <LocalTime format="date" value={String(values.expires_at)} />
  const key = (values.until ? 'not_judged' : code) as keyof typeof checks.findings
  return t.rich(`checks.findings.${key}`, { ...values, ...richTags, expiry })
}

export function CheckRow({ result, endpointId }: { result: CheckResult; endpointId: string }) {
  const t = useTranslations('checks')
  const verdict = verdictOf(result)
  return (
    <li className="grid items-start gap-x-4 gap-y-1 px-4 py-2.5 sm:px-5 md:grid-cols-[7.5rem_15rem_1fr]">
      <span>
        <Badge tone={tones[verdict]}>{t(`verdicts.${verdict}`)}</Badge>
      </span>
      <span className="font-medium">{t(`names.${result.name}`)}</span>
      <div className={`min-w-0 wrap-anywhere ${verdict === 'failed' ? '' : 'text-muted'}`}>
        {result.diagnosis ? (
          <Advice diagnosis={result.diagnosis} endpointId={endpointId} />
        ) : (
          <CheckFinding result={result} />
        )}
      </div>
    </li>
  )
}
