import { countInvitation, inviteTeammate, mailInvitation } from '@/lib/people/accounts/invite-teammate'
import { inviteTeammateOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/service/http/route'

export const POST = partnerRoute(
  inviteTeammateOperation,
  ({ caller, signIn, body }) => inviteTeammate(caller, signIn, body),
  { prepare: ({ caller }) => countInvitation(caller), finish: mailInvitation },
)
