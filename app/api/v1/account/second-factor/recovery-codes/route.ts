import { renewRecoveryCodesOperation } from '@/lib/contract/operations/account-security'
import { renewRecoveryCodes } from '@/lib/people/accounts/second-factor/manage'
import { personRoute } from '@/lib/service/http/route'

export const POST = personRoute(renewRecoveryCodesOperation, ({ signIn, body }) => renewRecoveryCodes(signIn, body))
