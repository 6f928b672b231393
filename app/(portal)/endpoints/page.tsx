import { getTranslations } from 'next-intl/server'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Card } from '@/lib/portal/ui/card'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { Can } from '@/lib/portal/ui/role'
import { AddEndpoint } from './add-endpoint'
import { EndpointTable } from './endpoint-table'
import { SourceIpsCard } from './source-ips-card'

export const generateMetadata = pageTitle('endpoints.title')

export default async function EndpointsPage() {
  await requirePortalPage('webhooks.read')
  const t = await getTranslations('endpoints')
  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={
          <Can permission="webhooks.manage">
            <AddEndpoint />
          </Can>
        }
      />
      <Card flush>
        <EndpointTable />
      </Card>
      <SourceIpsCard />
    </>
  )
}
