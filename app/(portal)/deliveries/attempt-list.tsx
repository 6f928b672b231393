'use client'

import { Clock, Gauge, LoaderCircle, Pause } from 'lucide-react'
import { useNow, useTranslations } from 'next-intl'
import type { DeliveryDetail } from '@/lib/contract/deliveries'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { useEndpoints } from '../endpoints/use-endpoints'
import { AttemptRow } from './attempt-row'
import { heldUntilOf } from './held-until'
import { isFailedResend } from './status-badge'
import { WaitingTurn } from './waiting-turn'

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
            <Ending delivery={delivery} status={delivery.status} />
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

function Ending({ delivery, status }: { delivery: DeliveryDetail; status: 'undelivered' | 'cancelled' }) {
  const t = useTranslations()
  const hasEndpoint = useEndpoints().data?.data.some(({ id }) => id === delivery.endpoint_id)
  if (status === 'cancelled' && hasEndpoint !== false) return hasEndpoint && t('order.skipped')
  return t(`deliveries.ended.${isFailedResend(delivery) ? 'resendFailed' : status}`)
}

function NextAttempt({ delivery }: { delivery: DeliveryDetail }) {
  const t = useTranslations('deliveries.next')
  const throttle = useTranslations('endpoints.throttle')
  const now = useNow({ updateInterval: 1000 })
  const endpoint = useEndpoints().data?.data.find(({ id }) => id === delivery.endpoint_id)
  const paused = endpoint?.paused
  const due = delivery.next_attempt_at
  if (delivery.blocked_by) return <WaitingTurn delivery={delivery} first={delivery.blocked_by} />
  const heldUntil = !paused && heldUntilOf(delivery, endpoint)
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
