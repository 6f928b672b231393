import { testEndpointOperation } from '@/lib/contract/operations/endpoints'
import { sendTestEvent } from '@/lib/events/send-test-event'
import { partnerRoute } from '@/lib/http/route'

export const POST = partnerRoute(testEndpointOperation, ({ partnerId, params, body }) =>
  sendTestEvent(partnerId, { ...body, endpointId: params.id }),
)
