import { createPortalLink } from '@/lib/accounts/issue-link'
import { createPortalLinkOperation } from '@/lib/contract/operations/platform'
import { platformRoute } from '@/lib/http/route'

export const POST = platformRoute(createPortalLinkOperation, ({ params }) => createPortalLink(params.id))
