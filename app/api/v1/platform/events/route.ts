import { publishEventOperation } from '@/lib/contract/operations/platform'
import { publishEvent } from '@/lib/events/publish-events'
import { platformRoute } from '@/lib/http/route'

export const POST = platformRoute(publishEventOperation, ({ body }) => publishEvent(body))
