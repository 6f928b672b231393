import { getDeliveryOperation } from '@/lib/contract/operations/deliveries'
import { getDelivery } from '@/lib/deliveries/get-delivery'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(getDeliveryOperation, ({ partnerId, params }) => getDelivery(partnerId, params.id))
