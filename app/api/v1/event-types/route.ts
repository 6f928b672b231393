import { listEventTypesOperation } from '@/lib/contract/operations/events'
import { partnerRoute } from '@/lib/service/http/route'
import { readCatalog } from '@/lib/webhooks/event-types/read-catalog'

export const GET = partnerRoute(listEventTypesOperation, async ({ partnerId }) => ({
  data: await readCatalog(partnerId),
}))
