import { exportStatementOperation } from '@/lib/contract/operations/billing'
import { exportStatement } from '@/lib/metering/exports/export-statements'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(exportStatementOperation, ({ partnerId, role, params, query }) =>
  exportStatement(partnerId, params.month, query, role),
)
