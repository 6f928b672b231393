import { getStatsOperation } from '@/lib/contract/operations/deliveries'
import { getStats } from '@/lib/deliveries/get-stats'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(getStatsOperation, ({ partnerId, query }) =>
  getStats(partnerId, query.range, query.endpoint_id),
)
