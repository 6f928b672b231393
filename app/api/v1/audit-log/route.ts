import { listAuditLogOperation } from '@/lib/contract/operations/audit'
import { listAuditLog, scopeOfPartner } from '@/lib/partners/list-audit-log'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listAuditLogOperation, ({ partnerId, query }) =>
  listAuditLog(scopeOfPartner(partnerId), query),
)
