import { getTranslations } from 'next-intl/server'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { ApiKeysCard } from '@/app/(portal)/settings/api-keys-card'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { Can } from '@/lib/portal/ui/role'
import { AddedTypesCard } from './added-types-card'
import { OwnWebhooksCard } from './own-webhooks-card'

export const generateMetadata = pageTitle('platform.title')

export default async function PlatformPage() {
  await requireConsolePage('platform.read')
  const t = await getTranslations('platform')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <OwnWebhooksCard />
      <Can permission="platform.manage">
        <ApiKeysCard of="platform" />
      </Can>
      <AddedTypesCard />
    </>
  )
}
