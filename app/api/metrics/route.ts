import { answerMetrics } from '@/lib/http/answer-metrics'
import { toResponse } from '@/lib/http/exchange'

export const GET = async (request: Request) => toResponse(await answerMetrics(request.headers))
