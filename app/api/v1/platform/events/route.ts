import { publishEventOperation } from '@/lib/contract/operations/platform'
import { publishEvent } from '@/lib/webhooks/events/publish-events'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(publishEventOperation, ({ body }) => publishEvent(body))
