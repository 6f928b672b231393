import { getSessionOperation } from '@/lib/contract/operations/lessons'
import { partnerRoute } from '@/lib/service/http/route'
import { getSession } from '@/lib/metering/lessons/get-session'

export const GET = partnerRoute(getSessionOperation, ({ partnerId, params }) => getSession(partnerId, params.id))
