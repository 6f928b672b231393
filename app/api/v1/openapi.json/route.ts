import { describeApi } from '@/lib/contract/openapi'
import { getOpenApiOperation } from '@/lib/contract/operations/openapi'
import { publicRoute } from '@/lib/service/http/route'
import { runtime } from '@/lib/system/runtime'
import { describeAddedTypes } from '@/lib/webhooks/event-types/read-catalog'

export const GET = publicRoute(getOpenApiOperation, async () => ({
  ...describeApi(runtime().settings, await describeAddedTypes()),
}))
