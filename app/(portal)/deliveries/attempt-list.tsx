'use client'

import { Clock, Lightbulb, LoaderCircle, Pause } from 'lucide-react'
import { useNow, useTranslations } from 'next-intl'
import type { Attempt, DeliveryDetail } from '@/lib/contract/deliveries'
import { Badge } from '@/lib/portal/ui/badge'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { Disclosure } from '@/lib/portal/ui/disclosure'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { readableUrl } from '@/lib/portal/ui/readable-url'
import { useEndpoints } from '../endpoints/use-endpoints'
import { AdviceText } from './advice-text'
import { adviseOn } from './advise-on'
import { Outcome } from './outcome'

/** A timeline, newest first: what comes next, then each attempt with its answer. */
export function AttemptList({ delivery }: { delivery: DeliveryDetail }) {
  const t = useTranslations('deliveries')
  const attempts = delivery.attempts.toReversed()
  return (
    <ol aria-label={t('attempts')} className="divide-y">
      {delivery.status !== 'delivered' && (
        <li className="text-muted flex gap-2 px-4 py-3 sm:px-5 [&>svg]:mt-0.5">
          {delivery.status === 'pending' ? <NextAttempt delivery={delivery} /> : t(`ended.${delivery.status}`)}
        </li>
      )}
      {attempts.map((attempt, index) => (
        <li key={attempt.number}>
          <AttemptRow attempt={attempt} open={index === 0} />
        </li>
      ))}
    </ol>
  )
}

function NextAttempt({ delivery }: { delivery: DeliveryDetail }) {
  const t = useTranslations('deliveries.next')
  const now = useNow({ updateInterval: 1000 })
  const paused = useEndpoints().data?.data.find(({ id }) => id === delivery.endpoint_id)?.paused
  const due = delivery.next_attempt_at
  const waiting = due && new Date(due) > now
  if (paused || !waiting) {
    return (
      <>
        {paused ? <Pause /> : <LoaderCircle className="animate-spin" />}
        {t(paused ? 'paused' : 'sending')}
      </>
    )
  }
  return (
    <>
      <Clock />
      <span>
        {t.rich('due', {
          wait: () => <LocalTime format="relative" value={due} />,
          time: () => <LocalTime value={due} />,
        })}
      </span>
    </>
  )
}

function AttemptRow({ attempt, open }: { attempt: Attempt; open: boolean }) {
  const t = useTranslations()
  const advice = adviseOn(attempt)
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
          <Badge tone={attempt.error ? 'danger' : 'success'}>
            <Outcome statusCode={attempt.status_code} error={attempt.error} />
          </Badge>
          <span className="text-muted tabular-nums">{t('portal.activity.ms', { ms: attempt.duration_ms })}</span>
          <span className="text-muted sm:ml-auto">
            <LocalTime value={attempt.started_at} />
          </span>
        </>
      }
    >
      {advice && (
        <Notice tone="warning" icon={<Lightbulb />}>
          <AdviceText advice={advice} />
        </Notice>
      )}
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
