import { requireOperatorAccount } from '@/lib/accounts/permissions'
import { createResetLink } from '@/lib/accounts/reset-links'
import { createResetLinkOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/http/route'

export const POST = platformRoute(createResetLinkOperation, ({ actor, signIn, params }) => {
  requireOperatorAccount(signIn)
  return createResetLink({ partnerId: params.id, actor }, params.teammate_id)
})
