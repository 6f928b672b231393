'use client'

import { Pause } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiQuery } from '@/lib/portal/ui/api'
import { ButtonLink } from '@/lib/portal/ui/button'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { Advice } from '../../deliveries/advice'

export function HealthNotice({ endpoint: { id, health } }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints')
  if (health.status === 'paused') {
    return (
      <Notice tone="warning" icon={<Pause />} title={t('paused.title')}>
        {t('paused.text')}
      </Notice>
    )
  }
  return health.failing_since && <Failing endpointId={id} since={health.failing_since} health={health} />
}

function Failing({ endpointId, since, health }: { endpointId: string; since: string; health: Endpoint['health'] }) {
  const t = useTranslations('endpoints.failing')
  const live = { refetchInterval: 5000, keepPrevious: true }
  const recent = useApiQuery('GET /deliveries', { query: { endpoint_id: endpointId } }, live)
  const failed = recent.data?.data.find(({ last_error }) => last_error)
  const detail = useApiQuery(
    'GET /deliveries/{id}',
    { params: { id: failed?.id ?? 0 } },
    { ...live, enabled: !!failed },
  )
  const attempt = detail.data?.attempts.at(-1)
  return (
    <Notice
      tone="danger"
      title={t.rich('title', { since: () => <LocalTime value={since} /> })}
      action={
        failed && (
          <ButtonLink size="sm" href={`/deliveries/${failed.id}`}>
            {t('see')}
          </ButtonLink>
        )
      }
    >
      <div className="max-w-3xl space-y-2">
        {attempt?.diagnosis && <Advice diagnosis={attempt.diagnosis} endpointId={endpointId} sentTo={attempt.url} />}
        {/* A hold stops retries and recoveries alike, and has its own notice. */}
        {!health.held_until && <p>{t(health.pending > 0 ? 'retrying' : 'stopped')}</p>}
      </div>
    </Notice>
  )
}
