import { exportAuditLogOperation } from '@/lib/contract/operations/audit'
import { exportAuditLog } from '@/lib/partners/export-audit-log'
import { scopeOfPartner } from '@/lib/partners/list-audit-log'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(exportAuditLogOperation, ({ partnerId, query }) =>
  exportAuditLog(scopeOfPartner(partnerId), query),
)
