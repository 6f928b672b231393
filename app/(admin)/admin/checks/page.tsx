import { getTranslations } from 'next-intl/server'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { CheckControls } from './check-controls'
import { CheckList } from './check-list'

export const generateMetadata = pageTitle('switching.title')

export default async function EndpointChecksPage() {
  await requireConsolePage('platform.read')
  const t = await getTranslations('switching')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <CheckControls />
      <CheckList />
    </>
  )
}
