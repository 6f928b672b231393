import { rotateSecretOperation } from '@/lib/contract/operations/endpoints'
import { rotateSecret } from '@/lib/webhooks/endpoints/secrets'
import { partnerRoute } from '@/lib/service/http/route'

export const POST = partnerRoute(rotateSecretOperation, ({ caller, params, body }) =>
  rotateSecret(caller, params.id, body.overlap_seconds),
)
