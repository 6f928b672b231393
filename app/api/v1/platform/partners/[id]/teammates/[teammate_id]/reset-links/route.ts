import { requireOperatorAccount } from '@/lib/people/accounts/permissions'
import { createResetLink } from '@/lib/people/accounts/reset-links'
import { createResetLinkOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(createResetLinkOperation, ({ actor, signIn, params }) => {
  requireOperatorAccount(signIn)
  return createResetLink({ partnerId: params.id, actor }, params.teammate_id)
})
