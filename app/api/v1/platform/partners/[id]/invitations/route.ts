import { inviteTeammate, mailInvitation } from '@/lib/people/accounts/invite-teammate'
import { inviteToPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const POST = platformPartnerRoute(
  inviteToPartnerOperation,
  ({ caller, signIn, body }) => inviteTeammate(caller, signIn, body),
  { finish: mailInvitation },
)
