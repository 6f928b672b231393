import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { removeFromPartnerOperation } from '@/lib/contract/operations/accounts'
import { changeRoleInPartnerOperation } from '@/lib/contract/operations/roles'
import { changeRole } from '@/lib/people/accounts/change-role'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const PATCH = platformPartnerRoute(changeRoleInPartnerOperation, ({ caller, signIn, params, query, body }) =>
  changeRole(caller, signIn, params.teammate_id, body.role, query.revoke_keys === 'true'),
)

export const DELETE = platformPartnerRoute(removeFromPartnerOperation, ({ caller, signIn, params, query }) =>
  removeTeammate(caller, signIn, params.teammate_id, query.revoke_keys === 'true'),
)
