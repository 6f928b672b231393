import { requestReset } from '@/lib/people/accounts/reset-links'
import { requestResetOperation } from '@/lib/contract/operations/accounts'
import { publicRoute } from '@/lib/service/http/route'

export const POST = publicRoute(requestResetOperation, ({ body }) => requestReset(body.email))
