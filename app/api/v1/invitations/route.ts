import { inviteTeammate } from '@/lib/accounts/invite-teammate'
import { requireAccount } from '@/lib/accounts/permissions'
import { inviteTeammateOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/http/route'

export const POST = partnerRoute(inviteTeammateOperation, ({ caller, signIn, body }) =>
  inviteTeammate(caller, requireAccount(signIn).accountId, body),
)
