import { getTranslations } from 'next-intl/server'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { DeliveryLog } from './delivery-log'

export const generateMetadata = pageTitle('deliveries.title')

export default async function DeliveriesPage() {
  await requirePortalPage('webhooks.read')
  const t = await getTranslations('deliveries')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <DeliveryLog />
    </>
  )
}
