import { testWebhookOperation } from '@/lib/contract/operations/webhook'
import { sendTestEvent } from '@/lib/webhooks/events/send-test-event'
import { partnerRoute } from '@/lib/service/http/route'

export const POST = partnerRoute(testWebhookOperation, ({ partnerId, body }) => sendTestEvent(partnerId, body))
