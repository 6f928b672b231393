import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { removeFromPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const DELETE = platformPartnerRoute(removeFromPartnerOperation, ({ caller, params }) =>
  removeTeammate(caller, params.teammate_id),
)
