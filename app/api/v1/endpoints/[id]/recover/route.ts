import { previewRecoveryOperation, recoverEndpointOperation } from '@/lib/contract/operations/endpoints'
import { previewRecovery, recoverEndpoint } from '@/lib/webhooks/deliveries/recover-endpoint'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(previewRecoveryOperation, ({ partnerId, params, query }) =>
  previewRecovery(partnerId, params.id, query.since, query),
)

export const POST = partnerRoute(recoverEndpointOperation, ({ caller, params, body }) =>
  recoverEndpoint(caller, params.id, body.since, body),
)
