import { listDeliveriesOperation } from '@/lib/contract/operations/deliveries'
import { listDeliveries } from '@/lib/deliveries/list-deliveries'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(listDeliveriesOperation, ({ partnerId, query }) => listDeliveries(partnerId, query))
