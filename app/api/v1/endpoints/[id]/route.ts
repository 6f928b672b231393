import {
  deleteEndpointOperation,
  getEndpointOperation,
  updateEndpointOperation,
} from '@/lib/contract/operations/endpoints'
import { deleteEndpoint } from '@/lib/webhooks/deliveries/delete-endpoint'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getEndpointOperation, ({ partnerId, params }) => getEndpoint(partnerId, params.id))

export const PATCH = partnerRoute(updateEndpointOperation, ({ caller, params, body }) =>
  updateEndpoint(caller, params.id, body),
)

export const DELETE = partnerRoute(deleteEndpointOperation, ({ caller, params }) => deleteEndpoint(caller, params.id))
