'use client'

import { Clock, Gauge, LoaderCircle, Pause } from 'lucide-react'
import { useNow, useTranslations } from 'next-intl'
import type { DeliveryDetail } from '@/lib/contract/deliveries'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { useEndpoints } from '../endpoints/use-endpoints'
import { AttemptRow } from './attempt-row'
import { isFailedResend } from './status-badge'

/** A timeline, newest first: what comes next, then each attempt with its answer. */
export function AttemptList({ delivery }: { delivery: DeliveryDetail }) {
  const t = useTranslations('deliveries')
  const attempts = delivery.attempts.toReversed()
  return (
    <ol aria-label={t('attempts')} className="divide-y">
      {delivery.status !== 'delivered' && (
        <li className="text-muted flex gap-2 px-4 py-3 sm:px-5 [&>svg]:mt-0.5">
          {delivery.status === 'pending' ? (
            <NextAttempt delivery={delivery} />
          ) : (
            t(`ended.${isFailedResend(delivery) ? 'resendFailed' : delivery.status}`)
          )}
        </li>
      )}
      {attempts.map((attempt, index) => (
        <li key={attempt.number}>
          <AttemptRow attempt={attempt} endpointId={delivery.endpoint_id} open={index === 0} />
        </li>
      ))}
    </ol>
  )
}

function NextAttempt({ delivery }: { delivery: DeliveryDetail }) {
  const t = useTranslations('deliveries.next')
  const throttle = useTranslations('endpoints.throttle')
  const now = useNow({ updateInterval: 1000 })
  const endpoint = useEndpoints().data?.data.find(({ id }) => id === delivery.endpoint_id)
  const paused = endpoint?.paused
  const due = delivery.next_attempt_at
  const isTest = delivery.sample || delivery.type === 'webhook.test'
  const heldUntil = !paused && !isTest && endpoint?.health.held_until
  if (heldUntil && !(due && new Date(due) > new Date(heldUntil))) {
    return (
      <>
        <Gauge />
        <span>{throttle.rich('held', { until: () => <LocalTime value={heldUntil} /> })}</span>
      </>
    )
  }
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
