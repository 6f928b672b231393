import { ShieldX } from 'lucide-react'
import { getTranslations } from 'next-intl/server'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { ButtonLink } from '@/lib/portal/ui/button'
import { EmptyState } from '@/lib/portal/ui/empty-state'

export const generateMetadata = pageTitle('accounts.operatorsOnly.title')

export default async function OperatorsOnlyPage() {
  const t = await getTranslations('accounts.operatorsOnly')
  return (
    <EmptyState as="h1" icon={<ShieldX />} title={t('title')} description={t('text')}>
      <ButtonLink href="/" variant="primary">
        {t('portal')}
      </ButtonLink>
      <ButtonLink href="/sign-in?next=/admin">{t('signIn')}</ButtonLink>
    </EmptyState>
  )
}
