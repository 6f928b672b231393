import { adjustBalanceOperation } from '@/lib/contract/operations/lessons'
import { adjustBalance } from '@/lib/metering/balance/adjust-balance'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const POST = platformPartnerRoute(adjustBalanceOperation, ({ caller, body }) => adjustBalance(caller, body))
