import { describeEventTypes } from '@/lib/contract/catalog'
import { listEventTypesOperation } from '@/lib/contract/operations/events'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listEventTypesOperation, () => ({ data: describeEventTypes() }))
