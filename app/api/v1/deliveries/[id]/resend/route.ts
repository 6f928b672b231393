import { resendDeliveryOperation } from '@/lib/contract/operations/deliveries'
import { resendDelivery } from '@/lib/deliveries/resend-delivery'
import { partnerRoute } from '@/lib/http/route'

export const POST = partnerRoute(resendDeliveryOperation, ({ partnerId, params }) =>
  resendDelivery(partnerId, params.id),
)
