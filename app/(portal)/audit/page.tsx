import { useTranslations } from 'next-intl'
import { auditActions } from '@/lib/contract/operations/audit'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Card } from '@/lib/portal/ui/card'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { AuditLog } from './audit-log'

export const generateMetadata = pageTitle('accounts.audit.title')

export default function AuditPage() {
  const t = useTranslations('accounts.audit')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <Card flush>
        <AuditLog route="GET /audit-log" actions={auditActions} />
      </Card>
    </>
  )
}
