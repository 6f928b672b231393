import { listEventsOperation } from '@/lib/contract/operations/events'
import { listEvents } from '@/lib/events/read-events'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(listEventsOperation, ({ partnerId, query }) => listEvents(partnerId, query))
