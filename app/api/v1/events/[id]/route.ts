import { getEventOperation } from '@/lib/contract/operations/events'
import { getEvent } from '@/lib/events/read-events'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(getEventOperation, ({ partnerId, params }) => getEvent(partnerId, params.id))
