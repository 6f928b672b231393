'use client'

import { useTranslations } from 'next-intl'
import { useApiPages } from '@/lib/portal/ui/api'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { DeliveryTable } from './delivery-table'

export function RecentDeliveries({ endpointId }: { endpointId?: string }) {
  const t = useTranslations('deliveries')
  const input = { query: { endpoint_id: endpointId, limit: 8 } }
  const { data, error, refetch } = useApiPages('GET /deliveries', input, { refetchInterval: 3000 })
  return (
    <Card
      flush
      title={t('recent')}
      actions={
        <ButtonLink size="sm" href={endpointId ? `/deliveries?endpoint_id=${endpointId}` : '/deliveries'}>
          {t('all')}
        </ButtonLink>
      }
    >
      <DeliveryTable query={{ data, error, refetch }} hideEndpoint={Boolean(endpointId)} />
    </Card>
  )
}
