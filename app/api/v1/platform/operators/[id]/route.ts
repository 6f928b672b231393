import { changeOperatorRoleOperation, removeOperatorOperation } from '@/lib/contract/operations/roles'
import { changeOperatorRole, removeOperator } from '@/lib/people/accounts/operators'
import { platformRoute } from '@/lib/service/http/route'

export const PATCH = platformRoute(changeOperatorRoleOperation, ({ signIn, params, query, body }) =>
  changeOperatorRole(signIn, params.id, body.role, query.revoke_keys === 'true'),
)

export const DELETE = platformRoute(removeOperatorOperation, ({ signIn, params, query }) =>
  removeOperator(signIn, params.id, query.revoke_keys === 'true'),
)
