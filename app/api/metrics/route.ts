import { answerMetrics } from '@/lib/service/http/answer-metrics'
import { toResponse } from '@/lib/service/http/exchange'

export const GET = async (request: Request) => toResponse(await answerMetrics(request.headers))
