import { revokeApiKeyOperation } from '@/lib/contract/operations/api-keys'
import { partnerRoute } from '@/lib/service/http/route'
import { revokeApiKey } from '@/lib/partners/api-keys'

export const DELETE = partnerRoute(revokeApiKeyOperation, ({ caller, params }) => revokeApiKey(caller, params.id))
