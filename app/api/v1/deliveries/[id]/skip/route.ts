import { skipDeliveryOperation } from '@/lib/contract/operations/deliveries'
import { partnerRoute } from '@/lib/service/http/route'
import { skipDelivery } from '@/lib/webhooks/deliveries/skip-delivery'

export const POST = partnerRoute(skipDeliveryOperation, ({ caller, params }) => skipDelivery(caller, params.id))
