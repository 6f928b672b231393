'use client'

import { TriangleAlert } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { Button } from '@/lib/portal/ui/button'
import { CenteredPage } from '@/lib/portal/ui/centered-page'
import { EmptyState } from '@/lib/portal/ui/empty-state'

export default function ErrorPage({ retry }: { retry: () => void }) {
  const t = useTranslations('common')
  return (
    <CenteredPage>
      <EmptyState as="h1" icon={<TriangleAlert />} title={t('crash.title')} description={t('crash.text')}>
        <Button variant="primary" onClick={retry}>
          {t('retry')}
        </Button>
      </EmptyState>
    </CenteredPage>
  )
}
