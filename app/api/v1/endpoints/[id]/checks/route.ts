import { checkEndpoint } from '@/lib/webhooks/checks/check-endpoint'
import { checkEndpointOperation } from '@/lib/contract/operations/checks'
import { partnerRoute } from '@/lib/service/http/route'

export const POST = partnerRoute(checkEndpointOperation, ({ partnerId, params }) => checkEndpoint(partnerId, params.id))
