'use client'

import { useApiPages } from '@/lib/portal/ui/api'
import { AuditTable } from './audit-table'

export function OwnAuditLog() {
  return <AuditTable query={useApiPages('GET /audit-log', { query: { limit: 50 } })} />
}
