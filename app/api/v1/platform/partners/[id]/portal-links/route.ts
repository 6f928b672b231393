import { createPortalLink } from '@/lib/people/accounts/issue-link'
import { createPortalLinkOperation } from '@/lib/contract/operations/platform'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const POST = platformPartnerRoute(createPortalLinkOperation, ({ caller, signIn, body }) =>
  createPortalLink(caller, signIn, body),
)
