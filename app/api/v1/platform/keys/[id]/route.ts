import { revokePlatformKeyOperation } from '@/lib/contract/operations/platform-keys'
import { revokePlatformKey } from '@/lib/partners/platform-keys'
import { platformRoute } from '@/lib/service/http/route'

export const DELETE = platformRoute(revokePlatformKeyOperation, ({ actor, params }) =>
  revokePlatformKey(actor, params.id),
)
