import { checkEndpoint } from '@/lib/checks/check-endpoint'
import { checkEndpointOperation } from '@/lib/contract/operations/checks'
import { partnerRoute } from '@/lib/http/route'

export const POST = partnerRoute(checkEndpointOperation, ({ partnerId, params }) => checkEndpoint(partnerId, params.id))
