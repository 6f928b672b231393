import { getBalance } from '@/lib/balance/get-balance'
import { setBalance } from '@/lib/balance/set-balance'
import { getPartnerBalanceOperation, setBalanceOperation } from '@/lib/contract/operations/lessons'
import { platformRoute } from '@/lib/http/route'

export const GET = platformRoute(getPartnerBalanceOperation, ({ params }) => getBalance(params.id))

export const PUT = platformRoute(setBalanceOperation, ({ actor, params, body }) =>
  setBalance({ partnerId: params.id, actor }, body.seconds),
)
