import { getOverview } from '@/lib/accounts/partner-health'
import { getOverviewOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/http/route'

export const GET = platformRoute(getOverviewOperation, () => getOverview())
