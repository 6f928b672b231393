import { reportPresenceOperation } from '@/lib/contract/operations/lessons'
import { platformRoute } from '@/lib/service/http/route'
import { reportPresence } from '@/lib/metering/lessons/report-presence'

export const PUT = platformRoute(reportPresenceOperation, ({ params, body }) =>
  reportPresence(params.id, params.lesson_id, body),
)
