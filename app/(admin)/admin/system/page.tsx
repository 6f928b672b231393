import { getTranslations } from 'next-intl/server'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { BacklogCard } from './backlog-card'
import { InstancesCard } from './instances-card'
import { JobsCard } from './jobs-card'
import { OutagesCard } from './outages-card'
import { StorageCard } from './storage-card'

export const generateMetadata = pageTitle('system.title')

export default async function SystemPage() {
  await requireConsolePage('platform.read')
  const t = await getTranslations('system')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <BacklogCard />
      <InstancesCard />
      <StorageCard />
      <OutagesCard />
      <JobsCard />
    </>
  )
}
