import { getBalance } from '@/lib/metering/balance/get-balance'
import { setBalance } from '@/lib/metering/balance/set-balance'
import { getPartnerBalanceOperation, setBalanceOperation } from '@/lib/contract/operations/lessons'
import { platformPartnerRoute } from '@/lib/service/http/route'

export const GET = platformPartnerRoute(getPartnerBalanceOperation, ({ partnerId }) => getBalance(partnerId))

export const PUT = platformPartnerRoute(setBalanceOperation, ({ caller, body }) =>
  setBalance(caller, body.seconds, body.reason),
)
