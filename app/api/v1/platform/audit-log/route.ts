import { listWholeAuditLogOperation } from '@/lib/contract/operations/audit'
import { listAuditLog, scopeOfOperator } from '@/lib/partners/list-audit-log'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listWholeAuditLogOperation, async ({ query }) =>
  listAuditLog(await scopeOfOperator(query.partner_id), query),
)
