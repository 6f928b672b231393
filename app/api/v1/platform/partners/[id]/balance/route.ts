import { getBalance } from '@/lib/metering/balance/get-balance'
import { setBalance } from '@/lib/metering/balance/set-balance'
import { getPartnerBalanceOperation, setBalanceOperation } from '@/lib/contract/operations/lessons'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(getPartnerBalanceOperation, ({ params }) => getBalance(params.id))

export const PUT = platformRoute(setBalanceOperation, ({ actor, params, body }) =>
  setBalance({ partnerId: params.id, actor }, body.seconds),
)
