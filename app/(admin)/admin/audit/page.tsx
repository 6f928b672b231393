import { getTranslations } from 'next-intl/server'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { AuditLog } from '@/app/(portal)/audit/audit-log'
import { allAuditActions } from '@/lib/contract/operations/audit'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Card } from '@/lib/portal/ui/card'
import { PageHeader } from '@/lib/portal/ui/page-header'

export const generateMetadata = pageTitle('accounts.audit.title')

export default async function WholeAuditPage() {
  await requireConsolePage('platform.manage')
  const t = await getTranslations('accounts.audit')
  return (
    <>
      <PageHeader title={t('title')} description={t('wholeDescription')} />
      <Card flush>
        <AuditLog route="GET /platform/audit-log" actions={allAuditActions} />
      </Card>
    </>
  )
}
