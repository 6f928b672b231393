import { describeApi } from '@/lib/contract/openapi'
import { getOpenApiOperation } from '@/lib/contract/operations/openapi'
import { publicRoute } from '@/lib/service/http/route'
import { runtime } from '@/lib/system/runtime'

export const GET = publicRoute(getOpenApiOperation, () => ({ ...describeApi(runtime().settings.publicUrl) }))
