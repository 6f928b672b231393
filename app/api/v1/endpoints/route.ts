import { createEndpointOperation, listEndpointsOperation } from '@/lib/contract/operations/endpoints'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { listEndpoints } from '@/lib/webhooks/endpoints/read-endpoints'
import { partnerRoute } from '@/lib/service/http/route'
import { vetUrl, type VettedUrl } from '@/lib/webhooks/endpoints/vet-address'

export const GET = partnerRoute(listEndpointsOperation, ({ partnerId }) => listEndpoints(partnerId))

export const POST = partnerRoute(
  createEndpointOperation,
  ({ caller, body }, url: VettedUrl) => createEndpoint(caller, body, url),
  { prepare: ({ body }) => vetUrl(body.url) },
)
