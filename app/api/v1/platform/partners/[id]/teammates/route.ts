import { listTeammates } from '@/lib/people/accounts/list-teammates'
import { listPartnerTeamOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listPartnerTeamOperation, ({ params }) => listTeammates(params.id))
