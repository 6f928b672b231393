import { createPlatformKeyOperation, listPlatformKeysOperation } from '@/lib/contract/operations/platform-keys'
import { listPlatformKeys } from '@/lib/partners/platform-keys'
import { issuePlatformKey } from '@/lib/people/accounts/issue-key'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listPlatformKeysOperation, listPlatformKeys)

export const POST = platformRoute(createPlatformKeyOperation, ({ actor, signIn, body }) =>
  issuePlatformKey(actor, signIn, body),
)
