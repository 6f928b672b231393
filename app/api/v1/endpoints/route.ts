import { createEndpointOperation, listEndpointsOperation } from '@/lib/contract/operations/endpoints'
import { createEndpoint } from '@/lib/endpoints/create-endpoint'
import { listEndpoints } from '@/lib/endpoints/read-endpoints'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(listEndpointsOperation, ({ partnerId }) => listEndpoints(partnerId))

export const POST = partnerRoute(createEndpointOperation, ({ caller, body }) => createEndpoint(caller, body))
