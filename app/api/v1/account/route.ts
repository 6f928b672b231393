import { PARTNER_HEADER } from '@/lib/contract/limits'
import { getAccountOperation } from '@/lib/contract/operations/roles'
import { describeAccount } from '@/lib/people/accounts/describe-account'
import { personRoute } from '@/lib/service/http/route'

export const GET = personRoute(getAccountOperation, ({ signIn, header }) =>
  describeAccount(signIn, header(PARTNER_HEADER)),
)
