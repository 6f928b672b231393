import { inspectLink } from '@/lib/people/accounts/find-link'
import { inspectLinkOperation } from '@/lib/contract/operations/accounts'
import { publicRoute } from '@/lib/service/http/route'

export const POST = publicRoute(inspectLinkOperation, ({ body }) => inspectLink(body.token))
