import { answerHealth } from '@/lib/http/answer-health'
import { toResponse } from '@/lib/http/exchange'

export const GET = async () => toResponse(await answerHealth())
