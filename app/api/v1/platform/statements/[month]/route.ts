import { listPlatformStatementsOperation } from '@/lib/contract/operations/billing'
import { listStatements } from '@/lib/metering/statements/list-statements'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listPlatformStatementsOperation, ({ params, query }) =>
  listStatements(params.month, query),
)
