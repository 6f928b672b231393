import { useTranslations } from 'next-intl'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Card } from '@/lib/portal/ui/card'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { WholeAuditLog } from './whole-audit-log'

export const generateMetadata = pageTitle('accounts.audit.title')

export default function WholeAuditPage() {
  const t = useTranslations('accounts.audit')
  return (
    <>
      <PageHeader title={t('title')} description={t('wholeDescription')} />
      <Card flush>
        <WholeAuditLog />
      </Card>
    </>
  )
}
