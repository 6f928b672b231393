import { measureBacklog } from '@/lib/webhooks/deliveries/measure-backlog'
import { runtime } from '@/lib/system/runtime'
import { answerError } from './answer-error'
import type { ApiAnswer } from './exchange'
import { identifyPlatform } from './identify-caller'

export async function answerMetrics(headers: Headers): Promise<ApiAnswer> {
  try {
    await identifyPlatform({ header: (name) => headers.get(name) ?? undefined }, 'get')
    const { registry, backlog, oldestDue, failingEndpoints } = runtime().metrics
    const measured = await measureBacklog()
    backlog.set(measured.pending)
    oldestDue.set(measured.oldestDueSeconds)
    failingEndpoints.set(measured.failingEndpoints)
    return { status: 200, headers: { 'content-type': registry.contentType }, body: await registry.metrics() }
  } catch (error) {
    return answerError(error, 'metrics')
  }
}
