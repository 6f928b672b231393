import { fieldProblem } from '@/lib/contract/problem'
import { findDefaultEndpoint, findEndpoint } from '@/lib/webhooks/endpoints/find-endpoint'
import { keepSandboxesApart } from '@/lib/webhooks/endpoints/keep-sandboxes-apart'
import { makeSample } from '@/lib/webhooks/event-types/read-catalog'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { acceptEvents } from './accept-events'

interface Test {
  /** The default endpoint, if absent. */
  endpointId?: string
  type?: string
  message?: string | null
}

/** Sends a test event, or a sample of another type, to one endpoint alone. */
export async function sendTestEvent(partnerId: string, { endpointId, type = 'webhook.test', message }: Test) {
  const sample = type !== 'webhook.test'
  const content =
    !sample && typeof message === 'string' ? { type, data: { message } } : await makeSample(partnerId, type)
  const verdicts = await withPartnerLock(partnerId, async (tx) => {
    const endpoint = await (endpointId ? findEndpoint(tx, partnerId, endpointId) : findDefaultEndpoint(tx, partnerId))
    if (sample && !endpoint?.sandbox) {
      const detail = `a made-up ${type} could reach real billing, so only a sandbox endpoint takes it`
      throw fieldProblem('sample_needs_sandbox', 'type', detail)
    }
    // An earlier release let the two be saved with one URL.
    if (sample) await keepSandboxesApart(tx, endpoint!)
    return acceptEvents(tx, [[{ ...content, partnerId, sample, onlyTo: endpoint ? [endpoint.id] : [] }]])
  })
  return verdicts[0]!.events[0]!
}
