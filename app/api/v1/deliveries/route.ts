import { listDeliveriesOperation } from '@/lib/contract/operations/deliveries'
import { listDeliveries } from '@/lib/webhooks/deliveries/list-deliveries'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listDeliveriesOperation, ({ partnerId, query }) => listDeliveries(partnerId, query))
