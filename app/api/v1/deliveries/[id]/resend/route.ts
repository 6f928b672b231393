import { resendDeliveryOperation } from '@/lib/contract/operations/deliveries'
import { resendDelivery } from '@/lib/webhooks/deliveries/resend-delivery'
import { partnerRoute } from '@/lib/service/http/route'

export const POST = partnerRoute(resendDeliveryOperation, ({ partnerId, params }) =>
  resendDelivery(partnerId, params.id),
)
