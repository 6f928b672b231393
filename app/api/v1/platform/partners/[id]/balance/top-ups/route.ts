import { topUpBalance } from '@/lib/metering/balance/top-up-balance'
import { topUpBalanceOperation } from '@/lib/contract/operations/lessons'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(topUpBalanceOperation, ({ actor, params, body }) =>
  topUpBalance({ partnerId: params.id, actor }, body.seconds, body.idempotency_key),
)
