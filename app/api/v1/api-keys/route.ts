import { createApiKeyOperation, listApiKeysOperation } from '@/lib/contract/operations/api-keys'
import { partnerRoute } from '@/lib/service/http/route'
import { listApiKeys } from '@/lib/partners/api-keys'
import { issueApiKey } from '@/lib/people/accounts/issue-key'

export const GET = partnerRoute(listApiKeysOperation, ({ partnerId }) => listApiKeys(partnerId))

export const POST = partnerRoute(createApiKeyOperation, ({ caller, signIn, body }) => issueApiKey(caller, signIn, body))
