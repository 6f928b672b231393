'use client'

import { History } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Endpoint, Missed } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { useMay } from '@/lib/portal/ui/role'
import { linkTo } from '@/lib/portal/ui/text-link'
import { EndpointUrl } from './endpoints/endpoint-url'
import { MissedDates, useMissedCount } from './endpoints/missed'

/** Stands above every page until the events are recovered or erased, however well the endpoint works by now. */
export function MissedBanner({
  endpoint: { id, url, paused, health },
  missed,
}: {
  endpoint: Endpoint
  missed: Missed
}) {
  const t = useTranslations('endpoints.missed')
  const mayRecover = useMay('webhooks.manage')
  const { since, last_event_id } = missed
  const recover = useApiMutation('POST /endpoints/{id}/recover', {
    onSuccess: ({ count }) => toast.success(t(paused ? 'queuedPaused' : 'queued', { count })),
  })
  return (
    <Notice
      role="status"
      tone="warning"
      title={useMissedCount()(missed.count)}
      action={
        mayRecover && (
          <Button
            variant="primary"
            size="sm"
            icon={<History />}
            busy={recover.isPending}
            onClick={() => recover.mutate({ params: { id }, body: { since, last_event_id, only_missed: true } })}
          >
            {t('action')}
          </Button>
        )
      }
    >
      <p>
        {t.rich('text', {
          url: () => linkTo(`/deliveries?endpoint_id=${id}&status=undelivered`)(<EndpointUrl url={url} />),
        })}{' '}
        <MissedDates missed={missed} /> {health.failing_since && t('fixFirst')}
      </p>
      <ProblemNotice error={recover.error} />
    </Notice>
  )
}
