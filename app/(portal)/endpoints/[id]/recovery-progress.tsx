'use client'

import { useTranslations } from 'next-intl'
import { Progress } from 'radix-ui'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiQuery } from '@/lib/portal/ui/api'
import { ButtonLink } from '@/lib/portal/ui/button'
import { DialogActions } from '@/lib/portal/ui/dialog'
import { Notice } from '@/lib/portal/ui/notice'
import { ThrottleNotice } from './throttle-notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'

type Props = { endpoint: Endpoint; range: { since: string; last_event_id?: number }; total: number }

/** The range ends at the last event that was sent, so newer ones never count. */
export function RecoveryProgress({ endpoint, range, total }: Props) {
  const t = useTranslations()
  const input = { params: { id: endpoint.id }, query: range }
  const { data, error, isFetchedAfterMount } = useApiQuery('GET /endpoints/{id}/recover', input, {
    refetchInterval: 1000,
  })
  // The cached answer is from before the recovery began.
  const { count, pending } = isFetchedAfterMount && data ? data : { count: total, pending: total }
  const delivered = Math.max(0, total - count)
  const percent = total === 0 ? 100 : Math.floor((delivered / total) * 100)
  const label = t('endpoints.recover.progress', { delivered, total })

  function verdict() {
    if (count === 0) return <Notice tone="success">{t('endpoints.recover.finished')}</Notice>
    if (pending === 0) return <Notice tone="danger">{t('endpoints.recover.failed', { count })}</Notice>
    if (endpoint.paused) return <Notice tone="warning">{t('endpoints.paused.waits')}</Notice>
    if (endpoint.health.held_until) return <ThrottleNotice endpoint={endpoint} />
    return <Notice>{t('endpoints.recover.running')}</Notice>
  }

  return (
    <div className="space-y-4">
      <div>
        <p className="mb-2 font-medium tabular-nums">{label}</p>
        <Progress.Root value={percent} aria-label={label} className="bg-line h-2 overflow-hidden rounded-full">
          <Progress.Indicator className="bg-accent-solid h-full transition-[width]" style={{ width: `${percent}%` }} />
        </Progress.Root>
      </div>
      <div role="status">{verdict()}</div>
      <ProblemNotice error={error} />
      <DialogActions closeLabel={t('common.close')}>
        <ButtonLink autoFocus href={`/deliveries?endpoint_id=${endpoint.id}`}>
          {t('deliveries.all')}
        </ButtonLink>
      </DialogActions>
    </div>
  )
}
