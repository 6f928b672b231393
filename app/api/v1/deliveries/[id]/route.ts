import { getDeliveryOperation } from '@/lib/contract/operations/deliveries'
import { getDelivery } from '@/lib/webhooks/deliveries/get-delivery'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getDeliveryOperation, ({ partnerId, params }) => getDelivery(partnerId, params.id))
