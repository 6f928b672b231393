import { listTeammates } from '@/lib/accounts/list-teammates'
import { listPartnerTeamOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/http/route'

export const GET = platformRoute(listPartnerTeamOperation, ({ params }) => listTeammates(params.id))
