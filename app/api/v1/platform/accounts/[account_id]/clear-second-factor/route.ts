import { clearSecondFactorOperation } from '@/lib/contract/operations/account-security'
import { clearLostFactor } from '@/lib/people/accounts/rescue-account'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(clearSecondFactorOperation, ({ actor, signIn, params, body }) =>
  clearLostFactor({ actor, signIn: signIn! }, params.account_id, body),
)
