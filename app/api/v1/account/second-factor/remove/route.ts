import { removeSecondFactorOperation } from '@/lib/contract/operations/account-security'
import { removeSecondFactor } from '@/lib/people/accounts/second-factor/manage'
import { personRoute } from '@/lib/service/http/route'

export const POST = personRoute(removeSecondFactorOperation, ({ signIn, body }) => removeSecondFactor(signIn, body))
