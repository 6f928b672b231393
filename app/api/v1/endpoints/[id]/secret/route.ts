import { getSecretOperation } from '@/lib/contract/operations/endpoints'
import { showSecret } from '@/lib/webhooks/endpoints/secrets'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getSecretOperation, ({ caller, params }) => showSecret(caller, params.id))
