import { getTranslations } from 'next-intl/server'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { OperatorList } from './operator-list'
import { PolicyCard } from './policy-card'

export const generateMetadata = pageTitle('roles.operators.title')

export default async function OperatorsPage() {
  const { email } = await requireConsolePage('accounts.manage')
  const t = await getTranslations('roles.operators')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <OperatorList ownEmail={email!} />
      <PolicyCard />
    </>
  )
}
