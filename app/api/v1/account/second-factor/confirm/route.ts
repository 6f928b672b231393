import { confirmSecondFactorOperation } from '@/lib/contract/operations/account-security'
import { confirmSetUp } from '@/lib/people/accounts/second-factor/set-up'
import { personRoute } from '@/lib/service/http/route'

export const POST = personRoute(confirmSecondFactorOperation, ({ signIn, body }) => confirmSetUp(signIn, body.code))
