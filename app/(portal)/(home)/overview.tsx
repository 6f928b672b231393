'use client'

import clsx from 'clsx'
import { useTranslations } from 'next-intl'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { Activity } from '../activity'
import { RecentDeliveries } from '../deliveries/recent-deliveries'
import { EndpointTable } from '../endpoints/endpoint-table'
import { BalanceCard } from '../lessons/balance-card'

export function Overview({ hasBalance }: { hasBalance: boolean }) {
  const t = useTranslations('portal')
  return (
    <>
      <PageHeader title={t('nav.overview')} description={t('overview.description')} />
      <Activity />
      <div className={clsx('grid grid-cols-1 gap-6', hasBalance && 'xl:grid-cols-[1fr_20rem]')}>
        <Card
          flush
          title={t('nav.endpoints')}
          actions={
            <ButtonLink href="/endpoints" size="sm">
              {t('overview.manage')}
            </ButtonLink>
          }
        >
          <EndpointTable brief />
        </Card>
        {hasBalance && <BalanceCard />}
      </div>
      <RecentDeliveries />
    </>
  )
}
