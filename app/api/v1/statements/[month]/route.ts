import { getStatementOperation } from '@/lib/contract/operations/billing'
import { getStatement } from '@/lib/metering/statements/get-statement'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getStatementOperation, ({ partnerId, params, query }) =>
  getStatement(partnerId, params.month, query.time_zone),
)
