import { createPlatformKeyOperation, listPlatformKeysOperation } from '@/lib/contract/operations/platform-keys'
import { createPlatformKey, listPlatformKeys } from '@/lib/partners/platform-keys'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listPlatformKeysOperation, listPlatformKeys)

export const POST = platformRoute(createPlatformKeyOperation, ({ actor, body }) => createPlatformKey(actor, body))
