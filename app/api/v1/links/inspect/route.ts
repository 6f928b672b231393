import { inspectLink } from '@/lib/accounts/find-link'
import { inspectLinkOperation } from '@/lib/contract/operations/accounts'
import { publicRoute } from '@/lib/http/route'

export const POST = publicRoute(inspectLinkOperation, ({ body }) => inspectLink(body.token))
