import { getEventOperation } from '@/lib/contract/operations/events'
import { getEvent } from '@/lib/webhooks/events/read-events'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getEventOperation, ({ partnerId, params }) => getEvent(partnerId, params.id))
