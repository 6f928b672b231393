import { publishBatchOperation } from '@/lib/contract/operations/platform'
import { publishBatch } from '@/lib/service/publish-events'
import { readPublications } from '@/lib/service/http/read-publications'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(publishBatchOperation, async ({ body, idempotencyKey }) =>
  publishBatch(await readPublications(body.events, idempotencyKey)),
)
