import { exportWholeAuditLogOperation } from '@/lib/contract/operations/audit'
import { exportAuditLog } from '@/lib/partners/export-audit-log'
import { scopeOfOperator } from '@/lib/partners/list-audit-log'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(exportWholeAuditLogOperation, async ({ query }) =>
  exportAuditLog(await scopeOfOperator(query.partner_id), query),
)
