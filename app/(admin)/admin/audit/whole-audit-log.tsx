'use client'

import { AuditTable } from '@/app/(portal)/audit/audit-table'
import { useApiPages } from '@/lib/portal/ui/api'

export function WholeAuditLog({ partnerId, limit = 50 }: { partnerId?: string; limit?: number }) {
  const query = useApiPages('GET /platform/audit-log', { query: { partner_id: partnerId, limit } })
  return <AuditTable query={query} showPartner={!partnerId} />
}
