import { exportPlatformStatementsOperation } from '@/lib/contract/operations/billing'
import { exportAllStatements } from '@/lib/metering/exports/export-statements'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(exportPlatformStatementsOperation, ({ params, query }) =>
  exportAllStatements(params.month, query),
)
