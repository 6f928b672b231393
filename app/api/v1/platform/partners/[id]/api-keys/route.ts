import { issueApiKeyOperation } from '@/lib/contract/operations/platform'
import { platformRoute } from '@/lib/service/http/route'
import { createApiKey } from '@/lib/partners/api-keys'

export const POST = platformRoute(issueApiKeyOperation, ({ actor, params, body }) =>
  createApiKey({ partnerId: params.id, actor }, body.name),
)
