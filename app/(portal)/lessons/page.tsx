import { useTranslations } from 'next-intl'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { runtime } from '@/lib/system/runtime'
import { BalanceCard } from './balance-card'
import { SessionList } from './session-list'

export const generateMetadata = pageTitle('lessons.title')

export default function LessonsPage() {
  const t = useTranslations('lessons')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <BalanceCard linkToLessons={false} />
      <SessionList retentionMs={runtime().settings.retentionMs} />
    </>
  )
}
