import { getSecretOperation } from '@/lib/contract/operations/endpoints'
import { showSecret } from '@/lib/endpoints/secrets'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(getSecretOperation, ({ caller, params }) => showSecret(caller, params.id))
