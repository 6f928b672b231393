import { publishBatchOperation } from '@/lib/contract/operations/platform'
import { publishBatch } from '@/lib/events/publish-events'
import { platformRoute } from '@/lib/http/route'

export const POST = platformRoute(publishBatchOperation, ({ body }) => publishBatch(body.events))
