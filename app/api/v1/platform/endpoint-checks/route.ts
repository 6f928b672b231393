import {
  checkAllEndpointsOperation,
  listEndpointChecksOperation,
  stopEndpointChecksOperation,
} from '@/lib/contract/operations/endpoint-checks'
import { listChecks } from '@/lib/service/endpoint-checks/list-checks'
import { dropWaitingChecks, queueChecks } from '@/lib/service/endpoint-checks/queue-checks'
import { platformRoute } from '@/lib/service/http/route'

export const GET = platformRoute(listEndpointChecksOperation, ({ query }) => listChecks(query))

export const POST = platformRoute(checkAllEndpointsOperation, ({ body }) => queueChecks(body.skip_accepting ?? false))

export const DELETE = platformRoute(stopEndpointChecksOperation, dropWaitingChecks)
