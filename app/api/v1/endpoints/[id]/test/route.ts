import { testEndpointOperation } from '@/lib/contract/operations/endpoints'
import { sendTestEvent } from '@/lib/webhooks/events/send-test-event'
import { partnerRoute } from '@/lib/service/http/route'

export const POST = partnerRoute(testEndpointOperation, ({ partnerId, params, body }) =>
  sendTestEvent(partnerId, { ...body, endpointId: params.id }),
)
