import { inviteOperatorOperation } from '@/lib/contract/operations/roles'
import { mailInvitation } from '@/lib/people/accounts/invite-teammate'
import { inviteOperator } from '@/lib/people/accounts/operators'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(inviteOperatorOperation, ({ signIn, body }) => inviteOperator(signIn, body), {
  finish: mailInvitation,
})
