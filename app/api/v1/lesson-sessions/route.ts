import { listSessionsOperation } from '@/lib/contract/operations/lessons'
import { partnerRoute } from '@/lib/http/route'
import { listSessions } from '@/lib/lessons/list-sessions'

export const GET = partnerRoute(listSessionsOperation, ({ partnerId, query }) => listSessions(partnerId, query))
