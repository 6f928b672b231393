import { answerHealth } from '@/lib/service/http/answer-health'
import { toResponse } from '@/lib/service/http/exchange'

export const GET = async () => toResponse(await answerHealth())
