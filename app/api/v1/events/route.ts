import { listEventsOperation } from '@/lib/contract/operations/events'
import { listEvents } from '@/lib/webhooks/events/read-events'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listEventsOperation, ({ partnerId, query }) => listEvents(partnerId, query))
