import { listTeammates } from '@/lib/accounts/list-teammates'
import { listTeammatesOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(listTeammatesOperation, ({ partnerId }) => listTeammates(partnerId))
