import { listSessionsOperation } from '@/lib/contract/operations/lessons'
import { partnerRoute } from '@/lib/service/http/route'
import { listSessions } from '@/lib/metering/lessons/list-sessions'

export const GET = partnerRoute(listSessionsOperation, ({ partnerId, query }) => listSessions(partnerId, query))
