import { requireOperatorAccount } from '@/lib/people/accounts/permissions'
import { createResetLink } from '@/lib/people/accounts/reset-links'
import { createResetLinkOperation } from '@/lib/contract/operations/accounts'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const POST = platformPartnerRoute(createResetLinkOperation, ({ caller, signIn, params }) => {
  requireOperatorAccount(signIn)
  return createResetLink(caller, params.teammate_id)
})
