import { listTeammates } from '@/lib/people/accounts/list-teammates'
import { listPartnerTeamOperation } from '@/lib/contract/operations/accounts'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const GET = platformPartnerRoute(listPartnerTeamOperation, ({ partnerId, role }) =>
  listTeammates(partnerId, role),
)
