import { issueApiKeyOperation } from '@/lib/contract/operations/platform'
import { platformPartnerRoute } from '@/lib/service/http/route'
import { createApiKey } from '@/lib/partners/api-keys'

export const POST = platformPartnerRoute(issueApiKeyOperation, ({ caller, body }) => createApiKey(caller, body))
