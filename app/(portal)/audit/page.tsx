import { getTranslations } from 'next-intl/server'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { auditActions } from '@/lib/contract/operations/audit'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Card } from '@/lib/portal/ui/card'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { AuditLog } from './audit-log'

export const generateMetadata = pageTitle('accounts.audit.title')

export default async function AuditPage() {
  await requirePortalPage('audit.read')
  const t = await getTranslations('accounts.audit')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <Card flush>
        <AuditLog route="GET /audit-log" actions={auditActions} />
      </Card>
    </>
  )
}
