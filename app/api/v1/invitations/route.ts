import { inviteTeammate } from '@/lib/people/accounts/invite-teammate'
import { requireAccountOrPlatform } from '@/lib/people/accounts/permissions'
import { inviteTeammateOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/service/http/route'

export const POST = partnerRoute(inviteTeammateOperation, ({ caller, signIn, body }) =>
  inviteTeammate(caller, requireAccountOrPlatform(caller, signIn), body),
)
