import { useTranslations } from 'next-intl'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { CheckControls } from './check-controls'
import { CheckList } from './check-list'

export const generateMetadata = pageTitle('switching.title')

export default function EndpointChecksPage() {
  const t = useTranslations('switching')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <CheckControls />
      <CheckList />
    </>
  )
}
