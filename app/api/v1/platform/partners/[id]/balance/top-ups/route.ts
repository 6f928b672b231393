import { topUpBalance } from '@/lib/metering/balance/top-up-balance'
import { topUpBalanceOperation } from '@/lib/contract/operations/lessons'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const POST = platformPartnerRoute(topUpBalanceOperation, ({ caller, body }) =>
  topUpBalance(caller, body.seconds, body.idempotency_key, body.reason),
)
