import { issueApiKeyOperation } from '@/lib/contract/operations/platform'
import { platformPartnerRoute } from '@/lib/service/http/route'
import { issueApiKey } from '@/lib/people/accounts/issue-key'

export const POST = platformPartnerRoute(issueApiKeyOperation, ({ caller, signIn, body }) =>
  issueApiKey(caller, signIn, body),
)
