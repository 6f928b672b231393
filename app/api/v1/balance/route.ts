import { getBalance } from '@/lib/balance/get-balance'
import { getBalanceOperation } from '@/lib/contract/operations/lessons'
import { partnerRoute } from '@/lib/http/route'

export const GET = partnerRoute(getBalanceOperation, ({ partnerId }) => getBalance(partnerId))
