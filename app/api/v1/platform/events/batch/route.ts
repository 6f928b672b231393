import { publishBatchOperation } from '@/lib/contract/operations/platform'
import { publishBatch } from '@/lib/webhooks/events/publish-events'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(publishBatchOperation, ({ body }) => publishBatch(body.events))
