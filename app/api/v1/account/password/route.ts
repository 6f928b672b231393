import { changePassword } from '@/lib/people/accounts/change-password'
import { changePasswordOperation } from '@/lib/contract/operations/accounts'
import { personRoute } from '@/lib/service/http/route'

export const PUT = personRoute(changePasswordOperation, ({ signIn, body }) =>
  changePassword(signIn, body.password, body.new_password, body.code),
)
