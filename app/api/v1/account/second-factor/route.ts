import { getSecondFactorOperation, setUpSecondFactorOperation } from '@/lib/contract/operations/account-security'
import { getSecondFactor } from '@/lib/people/accounts/second-factor/manage'
import { beginSetUp } from '@/lib/people/accounts/second-factor/set-up'
import { personRoute } from '@/lib/service/http/route'

export const GET = personRoute(getSecondFactorOperation, ({ signIn }) => getSecondFactor(signIn))

export const POST = personRoute(setUpSecondFactorOperation, ({ signIn, body }) => beginSetUp(signIn, body))
