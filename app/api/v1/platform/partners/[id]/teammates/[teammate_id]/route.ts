import { removeTeammate } from '@/lib/accounts/remove-teammate'
import { removeFromPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/http/route'

export const DELETE = platformRoute(removeFromPartnerOperation, ({ actor, params }) =>
  removeTeammate({ partnerId: params.id, actor }, params.teammate_id),
)
