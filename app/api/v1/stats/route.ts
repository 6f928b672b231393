import { getStatsOperation } from '@/lib/contract/operations/deliveries'
import { getStats } from '@/lib/webhooks/deliveries/get-stats'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getStatsOperation, ({ partnerId, query }) =>
  getStats(partnerId, query.range, query.endpoint_id),
)
