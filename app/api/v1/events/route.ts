import { listEventsOperation } from '@/lib/contract/operations/events'
import { waitForEvents } from '@/lib/webhooks/events/wait-for-events'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listEventsOperation, ({ partnerId, query, signal, checkAccess }) =>
  waitForEvents(partnerId, query, { signal, checkAccess }),
)
