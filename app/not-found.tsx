import { SearchX } from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import { ButtonLink } from '@/lib/portal/ui/button'
import { CenteredPage } from '@/lib/portal/ui/centered-page'
import { EmptyState } from '@/lib/portal/ui/empty-state'

export default async function NotFound() {
  const t = await getTranslations('common.notFound')
  return (
    <CenteredPage>
      <EmptyState as="h1" icon={<SearchX />} title={t('title')} description={t('text')}>
        <ButtonLink href="/" variant="primary">
          {t('home')}
        </ButtonLink>
      </EmptyState>
    </CenteredPage>
  )
}
