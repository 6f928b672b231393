import { listAuditLog } from '@/lib/partners/list-audit-log'
import { listAuditLogOperation } from '@/lib/contract/operations/audit'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listAuditLogOperation, ({ partnerId, query }) => listAuditLog(partnerId, query))
