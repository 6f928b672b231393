import { inviteTeammate } from '@/lib/people/accounts/invite-teammate'
import { inviteToPartnerOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(inviteToPartnerOperation, ({ actor, signIn, params, body }) =>
  inviteTeammate({ partnerId: params.id, actor }, signIn?.accountId ?? null, body),
)
