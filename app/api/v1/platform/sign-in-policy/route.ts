import { getSignInPolicyOperation, putSignInPolicyOperation } from '@/lib/contract/operations/account-security'
import { reauthenticated } from '@/lib/people/accounts/reauthenticate'
import { getSignInPolicy, requireOfOperators } from '@/lib/people/accounts/second-factor/policy'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(getSignInPolicyOperation, getSignInPolicy)

export const PUT = platformRoute(putSignInPolicyOperation, ({ actor, signIn, body }) =>
  reauthenticated(signIn!, body, (tx, admin) =>
    requireOfOperators(tx, admin, actor, body.operators_need_second_factor),
  ),
)
