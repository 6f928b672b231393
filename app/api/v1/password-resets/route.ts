import { requestReset } from '@/lib/accounts/reset-links'
import { requestResetOperation } from '@/lib/contract/operations/accounts'
import { publicRoute } from '@/lib/http/route'

export const POST = publicRoute(requestResetOperation, ({ body }) => requestReset(body.email))
