import { createApiKeyOperation, listApiKeysOperation } from '@/lib/contract/operations/api-keys'
import { partnerRoute } from '@/lib/service/http/route'
import { createApiKey, listApiKeys } from '@/lib/partners/api-keys'

export const GET = partnerRoute(listApiKeysOperation, ({ partnerId }) => listApiKeys(partnerId))

export const POST = partnerRoute(createApiKeyOperation, ({ caller, body }) => createApiKey(caller, body))
