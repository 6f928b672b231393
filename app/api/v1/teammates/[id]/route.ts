import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { removeTeammateOperation } from '@/lib/contract/operations/accounts'
import { changeRoleOperation } from '@/lib/contract/operations/roles'
import { changeRole } from '@/lib/people/accounts/change-role'
import { partnerRoute } from '@/lib/service/http/route'

export const PATCH = partnerRoute(changeRoleOperation, ({ caller, signIn, params, query, body }) =>
  changeRole(caller, signIn, params.id, body.role, query.revoke_keys === 'true'),
)

export const DELETE = partnerRoute(removeTeammateOperation, ({ caller, signIn, params, query }) =>
  removeTeammate(caller, signIn, params.id, query.revoke_keys === 'true'),
)
