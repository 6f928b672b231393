import { deleteWebhookOperation, getWebhookOperation, putWebhookOperation } from '@/lib/contract/operations/webhook'
import { deleteDefaultEndpoint } from '@/lib/webhooks/deliveries/delete-endpoint'
import { putDefaultEndpoint } from '@/lib/webhooks/endpoints/put-default-endpoint'
import { getDefaultEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getWebhookOperation, ({ partnerId }) => getDefaultEndpoint(partnerId))

export const PUT = partnerRoute(putWebhookOperation, ({ caller, body }) => putDefaultEndpoint(caller, body))

export const DELETE = partnerRoute(deleteWebhookOperation, ({ caller }) => deleteDefaultEndpoint(caller))
