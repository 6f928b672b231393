import { getBalance } from '@/lib/metering/balance/get-balance'
import { getBalanceOperation } from '@/lib/contract/operations/lessons'
import { partnerRoute } from '@/lib/service/http/route'

export const GET = partnerRoute(getBalanceOperation, ({ partnerId }) => getBalance(partnerId))
