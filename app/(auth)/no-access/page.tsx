import { ShieldX } from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { ButtonLink } from '@/lib/portal/ui/button'
import { EmptyState } from '@/lib/portal/ui/empty-state'

export const generateMetadata = pageTitle('roles.noAccess.title')

/** Where a page of the portal or the console sends a role that lacks its permission. */
export default async function NoAccessPage() {
  const t = await getTranslations('roles.noAccess')
  return (
    <EmptyState as="h1" icon={<ShieldX />} title={t('title')} description={t('text')}>
      <ButtonLink href="/" prefetch={false} variant="primary">
        {t('action')}
      </ButtonLink>
    </EmptyState>
  )
}
