import { createPortalLink } from '@/lib/people/accounts/issue-link'
import { createPortalLinkOperation } from '@/lib/contract/operations/platform'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(createPortalLinkOperation, ({ params }) => createPortalLink(params.id))
