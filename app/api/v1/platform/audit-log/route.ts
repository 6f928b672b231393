import { listWholeAuditLog } from '@/lib/partners/list-audit-log'
import { listWholeAuditLogOperation } from '@/lib/contract/operations/audit'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listWholeAuditLogOperation, ({ query }) => listWholeAuditLog(query.partner_id, query))
