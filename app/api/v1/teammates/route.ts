import { listTeammates } from '@/lib/people/accounts/list-teammates'
import { listTeammatesOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(listTeammatesOperation, ({ partnerId, role }) => listTeammates(partnerId, role))
