import { changePassword } from '@/lib/accounts/change-password'
import { changePasswordOperation } from '@/lib/contract/operations/accounts'
import { personRoute } from '@/lib/http/route'

export const PUT = personRoute(changePasswordOperation, ({ signIn, body }) =>
  changePassword(signIn, body.password, body.new_password),
)
