import { getTranslations } from 'next-intl/server'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Card } from '@/lib/portal/ui/card'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { AddEndpoint } from './add-endpoint'
import { EndpointTable } from './endpoint-table'

export const generateMetadata = pageTitle('endpoints.title')

export default async function EndpointsPage() {
  const t = await getTranslations('endpoints')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} actions={<AddEndpoint />} />
      <Card flush>
        <EndpointTable />
      </Card>
    </>
  )
}
