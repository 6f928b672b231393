'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { DeliveryDetail } from '@/lib/contract/deliveries'
import { Card } from '@/lib/portal/ui/card'
import { Copyable } from '@/lib/portal/ui/copy-button'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { EndpointUrl } from '../../endpoints/endpoint-url'
import { useEndpoints } from '../../endpoints/use-endpoints'

export function EventCard({ delivery }: { delivery: DeliveryDetail }) {
  const t = useTranslations('deliveries')
  const endpoints = useEndpoints().data?.data
  const endpoint = endpoints?.find(({ id }) => id === delivery.endpoint_id)
  return (
    <Card title={t('event')}>
      <Facts>
        <Fact label={t('eventId')}>
          <Copyable name={t('eventId')} text={String(delivery.event_id)} />
        </Fact>
        <Fact label={t('accepted')}>
          <LocalTime value={delivery.accepted_at} />
        </Fact>
        <Fact label={t('endpoint')}>
          {endpoint ? (
            <Link href={`/endpoints/${endpoint.id}`} className="link">
              <EndpointUrl url={endpoint.url} />
            </Link>
          ) : (
            endpoints && t('deletedEndpoint')
          )}
        </Fact>
        {delivery.lesson_id && (
          <Fact label={t('lesson')}>
            <Link href={{ pathname: '/deliveries', query: { q: delivery.lesson_id, match: 'whole' } }} className="link">
              {t('ofThisLesson')}
            </Link>
          </Fact>
        )}
      </Facts>
    </Card>
  )
}
