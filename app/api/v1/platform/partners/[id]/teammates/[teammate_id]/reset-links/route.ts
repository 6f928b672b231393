import { createResetLink } from '@/lib/people/accounts/reset-links'
import { createResetLinkOperation } from '@/lib/contract/operations/accounts'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const POST = platformPartnerRoute(createResetLinkOperation, ({ caller, signIn, params }) =>
  createResetLink(caller, signIn, params.teammate_id),
)
