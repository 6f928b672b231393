'use client'

import { useTranslations } from 'next-intl'
import type { Snippet } from '@/lib/portal/snippets/load-snippets'
import { useApiQuery } from '@/lib/portal/ui/api'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { Can } from '@/lib/portal/ui/role'
import { Activity } from '../../activity'
import { RecentDeliveries } from '../../deliveries/recent-deliveries'
import { LoadedPage } from '../../loaded-page'
import { CheckCard } from '../check-card'
import { EndpointBadges } from '../endpoint-badges'
import { EndpointUrl } from '../endpoint-url'
import { HealthNotice } from './health-notice'
import { PauseButton } from './pause-button'
import { RecoverDialog } from './recover-dialog'
import { SecretCard } from './secret-card'
import { SettingsCard } from './settings-card'
import { TestDialog } from './test-dialog'
import { ThrottleNotice } from './throttle-notice'

export function EndpointView({ id, snippets }: { id: string; snippets: Snippet[] }) {
  const t = useTranslations('endpoints')
  const query = useApiQuery('GET /endpoints/{id}', { params: { id } }, { refetchInterval: 3000 })
  const back = { href: '/endpoints', label: t('title') }
  return (
    <LoadedPage title={t('endpoint')} back={back} query={query}>
      {(endpoint) => (
        <>
          <PageHeader
            back={back}
            title={<EndpointUrl url={endpoint.url} className="line-clamp-2" />}
            badges={<EndpointBadges endpoint={endpoint} />}
            description={endpoint.description && <span translate="no">{endpoint.description}</span>}
            actions={
              <Can permission="webhooks.manage">
                <PauseButton endpoint={endpoint} />
                {!endpoint.sandbox && <RecoverDialog endpoint={endpoint} />}
                <TestDialog endpoint={endpoint} />
              </Can>
            }
          />
          <ThrottleNotice endpoint={endpoint} />
          <HealthNotice endpoint={endpoint} />
          <div className="grid grid-cols-1 gap-6 xl:auto-cols-fr xl:grid-flow-col xl:grid-cols-none">
            <SettingsCard endpoint={endpoint} />
            <Can permission="secrets.read">
              <SecretCard endpoint={endpoint} snippets={snippets} />
            </Can>
          </div>
          <Can permission="webhooks.manage">
            <CheckCard key={endpoint.url} endpointId={endpoint.id} />
          </Can>
          <Activity endpointId={endpoint.id} />
          <RecentDeliveries endpointId={endpoint.id} />
        </>
      )}
    </LoadedPage>
  )
}
