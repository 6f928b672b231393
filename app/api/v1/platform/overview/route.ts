import { getOverview } from '@/lib/service/partners/partner-health'
import { getOverviewOperation } from '@/lib/contract/operations/accounts'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(getOverviewOperation, () => getOverview())
