'use client'

import { useTranslations } from 'next-intl'
import { AuditTable } from '@/app/(portal)/audit/audit-table'
import { useApiPages } from '@/lib/portal/ui/api'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'

export function AuditCard({ partnerId: partner_id }: { partnerId: string }) {
  const t = useTranslations('accounts.audit')
  const query = useApiPages('GET /platform/audit-log', { query: { partner_id, limit: 10 } })
  const search = (
    <ButtonLink size="sm" prefetch={false} href={{ pathname: '/admin/audit', query: { partner_id } }}>
      {t('filters.search')}
    </ButtonLink>
  )
  return (
    <Card flush title={t('title')} actions={search}>
      <AuditTable query={query} />
    </Card>
  )
}
