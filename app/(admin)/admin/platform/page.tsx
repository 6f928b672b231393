import { useTranslations } from 'next-intl'
import { ApiKeysCard } from '@/app/(portal)/settings/api-keys-card'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { AddedTypesCard } from './added-types-card'
import { OwnWebhooksCard } from './own-webhooks-card'

export const generateMetadata = pageTitle('platform.title')

export default function PlatformPage() {
  const t = useTranslations('platform')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <OwnWebhooksCard />
      <ApiKeysCard of="platform" />
      <AddedTypesCard />
    </>
  )
}
