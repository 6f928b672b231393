import { publishEventOperation } from '@/lib/contract/operations/platform'
import { publishEvent } from '@/lib/service/publish-events'
import { readPublication } from '@/lib/service/http/read-publications'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(publishEventOperation, async ({ body, idempotencyKey }) =>
  publishEvent(await readPublication(body, idempotencyKey)),
)
