import { createEndpointOperation, listEndpointsOperation } from '@/lib/contract/operations/endpoints'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { listEndpoints } from '@/lib/webhooks/endpoints/read-endpoints'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listEndpointsOperation, ({ partnerId }) => listEndpoints(partnerId))

export const POST = partnerRoute(createEndpointOperation, ({ caller, body }) => createEndpoint(caller, body))
