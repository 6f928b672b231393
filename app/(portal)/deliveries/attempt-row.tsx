import { Lightbulb } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Attempt } from '@/lib/contract/deliveries'
import { Badge } from '@/lib/portal/ui/badge'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { Disclosure } from '@/lib/portal/ui/disclosure'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { readableUrl } from '@/lib/portal/ui/readable-url'
import { Advice } from './advice'
import { Outcome } from './outcome'
import { StageChart } from './stage-chart'

export function AttemptRow({ attempt, endpointId, open }: { attempt: Attempt; endpointId: string; open: boolean }) {
  const t = useTranslations()
  const { diagnosis, timings, repeated_for } = attempt
  const headers = Object.entries(attempt.response_headers ?? {}).map((header) => header.join(': '))
  const facts = {
    URL: readableUrl(attempt.url),
    [t('deliveries.ip')]: attempt.ip,
    Location: attempt.location,
    [t('deliveries.errorCode')]: attempt.error_code,
    [t('deliveries.signature')]: attempt.signature,
  }
  return (
    <Disclosure
      open={open}
      summary={
        <>
          <span className="font-medium">{t('deliveries.attempt', { number: attempt.number })}</span>
          <Badge tone={attempt.error ? 'danger' : diagnosis ? 'warning' : 'success'}>
            <Outcome statusCode={attempt.status_code} error={attempt.error} />
          </Badge>
          <span className="text-muted tabular-nums">{t('portal.activity.ms', { ms: attempt.duration_ms })}</span>
          {repeated_for.length > 0 && (
            <Badge icon={null}>{t('attempt.requests', { count: repeated_for.length + 1 })}</Badge>
          )}
          <span className="text-muted sm:ml-auto">
            <LocalTime value={attempt.started_at} />
          </span>
        </>
      }
    >
      {diagnosis && (
        <Notice tone="warning" icon={<Lightbulb />}>
          <Advice diagnosis={diagnosis} endpointId={endpointId} sentTo={attempt.url} />
        </Notice>
      )}
      {repeated_for.length > 0 && (
        <p className="text-muted">
          {[...new Set(repeated_for), 'shown' as const].map((key) => t(`attempt.repeated.${key}`)).join(' ')}
        </p>
      )}
      {timings && <StageChart timings={timings} failedAt={attempt.stage} />}
      {headers.length > 0 && <CodeBlock wrap title={t('attempt.headers')} code={headers.join('\n')} />}
      {attempt.response_body && <CodeBlock wrap title={t('deliveries.responseBody')} code={attempt.response_body} />}
      <Facts>
        {Object.entries(facts).map(
          ([label, value]) =>
            value && (
              <Fact key={label} label={label}>
                <code className="text-code">{value}</code>
              </Fact>
            ),
        )}
      </Facts>
    </Disclosure>
  )
}
