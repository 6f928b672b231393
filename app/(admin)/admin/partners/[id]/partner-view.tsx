'use client'

import { useTranslations } from 'next-intl'
import { Backlog } from '@/app/(portal)/endpoints/backlog'
import { MissedDates, useMissedCount } from '@/app/(portal)/endpoints/missed'
import { BalanceControl } from '@/app/(portal)/lessons/balance-control'
import { LoadedPage } from '@/app/(portal)/loaded-page'
import type { PartnerHealth } from '@/lib/contract/operations/accounts'
import { useApiQuery } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Copyable } from '@/lib/portal/ui/copy-button'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { Can } from '@/lib/portal/ui/role'
import { AuditCard } from './audit-card'
import { PartnerStatus } from '../../partner-status'
import { EraseCard } from './erase-card'
import { LedgerCard } from './ledger-card'
import { OpenPortalButton } from './open-portal-button'
import { PartnerTeam } from './partner-team'
import { RenameDialog } from './rename-dialog'

export function PartnerView({ id }: { id: string }) {
  const t = useTranslations('accounts')
  const query = useApiQuery('GET /platform/partners/{id}/health', { params: { id } }, { refetchInterval: 5000 })
  const back = { href: '/admin', label: t('console.title') }
  return (
    <LoadedPage query={query} title={t('console.partner')} back={back}>
      {(partner) => (
        <>
          <PageHeader
            back={back}
            title={<span translate="no">{partner.name}</span>}
            badges={<PartnerStatus status={partner.status} missed={partner.missed} />}
            actions={
              <>
                <Can permission="platform.manage">
                  <RenameDialog partner={partner} />
                </Can>
                <OpenPortalButton partnerId={id} />
              </>
            }
          />
          <div className="grid gap-6 xl:grid-cols-2">
            <HealthCard partner={partner} />
            <BalanceControl partnerId={id} />
          </div>
          <LedgerCard partnerId={id} />
          <PartnerTeam partnerId={id} />
          <Can permission="platform.manage">
            <AuditCard partnerId={id} />
            <EraseCard partnerId={id} />
          </Can>
        </>
      )}
    </LoadedPage>
  )
}

function HealthCard({ partner }: { partner: PartnerHealth }) {
  const t = useTranslations('accounts.console')
  const missedCount = useMissedCount()
  const { id, endpoints, pending, missed, failing_since, last_delivered_at, created_at } = partner
  return (
    <Card title={t('summary')}>
      <Facts>
        <Fact label={t('create.id')}>
          <Copyable text={id} name={t('create.id')} />
        </Fact>
        <Fact label={t('endpoints')}>{endpoints}</Fact>
        <Fact label={t('pending')}>
          <Backlog pending={pending} />
        </Fact>
        {missed && (
          <Fact label={t('missed')}>
            {missedCount(missed.count)}. <MissedDates missed={missed} />
          </Fact>
        )}
        {failing_since && (
          <Fact label={t('failingSince')}>
            <LocalTime value={failing_since} />
          </Fact>
        )}
        <Fact label={t('lastDelivery')}>{last_delivered_at ? <LocalTime value={last_delivered_at} /> : '—'}</Fact>
        <Fact label={t('created')}>
          <LocalTime value={created_at} format="date" />
        </Fact>
      </Facts>
    </Card>
  )
}
