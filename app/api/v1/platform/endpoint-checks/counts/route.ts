import { countEndpointChecksOperation } from '@/lib/contract/operations/endpoint-checks'
import { countChecks } from '@/lib/service/endpoint-checks/list-checks'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(countEndpointChecksOperation, countChecks)
