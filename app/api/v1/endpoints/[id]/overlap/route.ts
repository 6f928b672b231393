import { setOverlapOperation } from '@/lib/contract/operations/endpoints'
import { setOverlap } from '@/lib/webhooks/endpoints/secrets'
import { partnerRoute } from '@/lib/service/http/route'

export const PUT = partnerRoute(setOverlapOperation, ({ caller, params, body }) =>
  setOverlap(caller, params.id, body.overlap_seconds),
)
