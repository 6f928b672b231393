import { listAuditLog } from '@/lib/audit/list-audit-log'
import { listAuditLogOperation } from '@/lib/contract/operations/audit'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(listAuditLogOperation, ({ partnerId, query }) => listAuditLog(partnerId, query))
