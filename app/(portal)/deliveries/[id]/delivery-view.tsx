'use client'

import { useTranslations } from 'next-intl'
import { Badge } from '@/lib/portal/ui/badge'
import { Card } from '@/lib/portal/ui/card'
import { CopyButton } from '@/lib/portal/ui/copy-button'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { Can } from '@/lib/portal/ui/role'
import { LoadedPage } from '../../loaded-page'
import { AttemptList } from '../attempt-list'
import { curlCommand } from '../curl-command'
import { SkipButton } from '../skip-button'
import { StatusBadge } from '../status-badge'
import { useDelivery } from '../use-delivery'
import { EventCard } from './event-card'
import { RequestCard } from './request-card'
import { ResendButton } from './resend-button'

export function DeliveryView({ id }: { id: number }) {
  const t = useTranslations('deliveries')
  const back = { href: '/deliveries', label: t('title') }
  return (
    <LoadedPage title={t('delivery')} back={back} query={useDelivery(id)}>
      {(delivery) => (
        <>
          <PageHeader
            back={back}
            title={<code>{delivery.type}</code>}
            badges={
              <>
                <span role="status">
                  <StatusBadge delivery={delivery} />
                </span>
                {delivery.sample && <Badge icon={null}>{t('sample')}</Badge>}
              </>
            }
            actions={
              <>
                <CopyButton
                  text={curlCommand({ ...delivery.request, url: delivery.endpoint_url })}
                  label={t('request.copyCurl')}
                />
                <Can permission="webhooks.manage">
                  {delivery.status === 'pending' && <SkipButton id={delivery.id} eventId={delivery.event_id} />}
                </Can>
                <Can permission="deliveries.resend">
                  <ResendButton delivery={delivery} />
                </Can>
              </>
            }
          />
          <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[6fr_5fr]">
            <Card flush title={t('attempts')}>
              <AttemptList delivery={delivery} />
            </Card>
            <div className="min-w-0 space-y-6">
              <EventCard delivery={delivery} />
              <RequestCard delivery={delivery} />
            </div>
          </div>
        </>
      )}
    </LoadedPage>
  )
}
