import { noteRepeat } from '@/lib/webhooks/egress/outcome'
import type { Target } from '@/lib/webhooks/endpoints/read-target'
import { signatureHeader } from '@/lib/webhooks/signing/sign-body'
import { runtime } from '@/lib/system/runtime'
import { requestHeaders, withOwnHeaders } from './request-headers'

const mayBeWrongSecret = (status: number | null) => status !== null && status >= 400 && status < 500 && status !== 429

/** Makes one attempt, with no database work. It rejects only for a fault of ours. */
export async function sendAttempt(target: Target, event: { id: number; type: string; body: string }) {
  const { egress, settings } = runtime()
  const { url, conceal } = target
  const startedAt = Date.now()
  const deadline = startedAt + settings.deliveryTimeoutMs
  const body = Buffer.from(event.body)

  async function post(secrets: string[]) {
    const signature = signatureHeader(secrets, body, startedAt)
    const headers = withOwnHeaders(requestHeaders(event, signature), target.headers)
    return { signature, outcome: await egress.post({ url, headers, body, deadline, conceal }) }
  }

  let sent = await post(target.secrets)
  // PHP's parse_str keeps only the last v1, so the two secrets take turns there.
  if (target.secrets.length > 1 && mayBeWrongSecret(sent.outcome.statusCode)) {
    const earlier = sent.outcome.trace?.repeated_for ?? []
    sent = await post(target.secrets.toReversed())
    sent.outcome = noteRepeat(sent.outcome, [...earlier, 'other_secret'])
  }
  return {
    signature: sent.signature,
    outcome: sent.outcome,
    url,
    startedAt,
    durationMs: Math.max(Date.now() - startedAt, 0),
  }
}

export type SentAttempt = Awaited<ReturnType<typeof sendAttempt>>
