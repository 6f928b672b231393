import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { removeFromPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/service/http/route'

export const DELETE = platformRoute(removeFromPartnerOperation, ({ actor, params }) =>
  removeTeammate({ partnerId: params.id, actor }, params.teammate_id),
)
