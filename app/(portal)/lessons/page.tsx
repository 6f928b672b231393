import { getTranslations } from 'next-intl/server'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { runtime } from '@/lib/system/runtime'
import { BalanceCard } from './balance-card'
import { SessionList } from './session-list'

export const generateMetadata = pageTitle('lessons.title')

export default async function LessonsPage() {
  await requirePortalPage('lessons.read')
  const t = await getTranslations('lessons')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <BalanceCard linkToLessons={false} />
      <SessionList retentionMs={runtime().settings.retentionMs} />
    </>
  )
}
