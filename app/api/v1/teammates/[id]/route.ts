import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { removeTeammateOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/service/http/route'

export const DELETE = partnerRoute(removeTeammateOperation, ({ caller, params }) => removeTeammate(caller, params.id))
