import { listAuditLog } from '@/lib/partners/list-audit-log'
import { listWholeAuditLogOperation } from '@/lib/contract/operations/audit'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listWholeAuditLogOperation, ({ query }) =>
  listAuditLog(query.partner_id ?? null, query),
)
