import { rotateSecretOperation } from '@/lib/contract/operations/endpoints'
import { rotateSecret } from '@/lib/endpoints/secrets'
import { partnerRoute } from '@/lib/http/route'

export const POST = partnerRoute(rotateSecretOperation, ({ caller, params, body }) =>
  rotateSecret(caller, params.id, body.overlap_seconds),
)
