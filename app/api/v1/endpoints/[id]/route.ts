import {
  deleteEndpointOperation,
  getEndpointOperation,
  updateEndpointOperation,
} from '@/lib/contract/operations/endpoints'
import { deleteEndpoint } from '@/lib/deliveries/delete-endpoint'
import { getEndpoint } from '@/lib/endpoints/read-endpoints'
import { updateEndpoint } from '@/lib/endpoints/update-endpoint'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(getEndpointOperation, ({ partnerId, params }) => getEndpoint(partnerId, params.id))

export const PATCH = partnerRoute(updateEndpointOperation, ({ caller, params, body }) =>
  updateEndpoint(caller, params.id, body),
)

export const DELETE = partnerRoute(deleteEndpointOperation, ({ caller, params }) => deleteEndpoint(caller, params.id))
