import { reportPresenceBatchOperation } from '@/lib/contract/operations/lessons'
import { answerReports } from '@/lib/service/http/answer-reports'
import { platformRoute } from '@/lib/service/http/route'

export const POST = platformRoute(reportPresenceBatchOperation, ({ body }) => answerReports(body.reports))
