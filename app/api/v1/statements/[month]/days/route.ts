import { listStatementDaysOperation } from '@/lib/contract/operations/billing'
import { listDays } from '@/lib/metering/statements/list-days'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listStatementDaysOperation, ({ partnerId, params, query }) =>
  listDays(partnerId, params.month, query.time_zone),
)
