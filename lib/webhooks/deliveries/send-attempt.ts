import type { Post } from '@/lib/webhooks/egress/create-egress'
import { noteRepeat } from '@/lib/webhooks/egress/outcome'
import type { Target } from '@/lib/webhooks/endpoints/read-target'
import { signatureHeader } from '@/lib/webhooks/signing/sign-body'
import { runtime } from '@/lib/system/runtime'
import type { Spacer } from './rate-limit/create-spacer'
import { requestHeaders, withOwnHeaders } from './request-headers'

const mayBeWrongSecret = (status: number | null) => status !== null && status >= 400 && status < 500 && status !== 429

/** A reserved start has a spacer, and cannot wait for its turn to connect. Any other may, for so long. */
export type Timing = { spacer: Spacer; turn?: never } | { spacer?: never; turn: Pick<Post, 'mayWaitMs' | 'partnerId'> }

/** Makes one attempt, with no database work. It rejects only for a fault of ours. */
export async function sendAttempt(target: Target, event: { id: number; type: string; body: string }, timing: Timing) {
  const [{ body }, { spacer }] = [event, timing]
  const { egress, settings } = runtime()
  const { url, conceal } = target
  const mayRepeat = target.secrets.length > 1
  if (spacer) await spacer.wait()
  let startedAt = Date.now()
  // The wait before a second request is ours, so it counts toward neither the timeout nor the duration.
  let waitedMs = 0

  /** The sender may be busy, so the start is by its word. */
  async function noteStart({ noteStart, release }: Spacer) {
    noteStart((await egress.readClock()) - performance.timeOrigin)
    if (!mayRepeat) release()
  }

  async function post(secrets: string[], { mayWaitMs, partnerId }: Timing['turn'] = {}) {
    const deadline = startedAt + waitedMs + settings.deliveryTimeoutMs
    const signature = signatureHeader(secrets, body, startedAt)
    const headers = withOwnHeaders(requestHeaders(event, signature), target.headers)
    const answer = egress.post({ url, headers, body, deadline, mayWaitMs, partnerId, conceal })
    const outcome = spacer ? (await Promise.all([answer, noteStart(spacer)]))[0] : await answer
    return { signature, outcome }
  }

  let sent = await post(target.secrets, timing.turn)
  startedAt += sent.outcome.waitedMs ?? 0
  // PHP's parse_str keeps only the last v1, so the two secrets take turns there.
  if (mayRepeat && mayBeWrongSecret(sent.outcome.statusCode)) {
    const earlier = sent.outcome.trace?.repeated_for ?? []
    const answeredAt = Date.now()
    await spacer?.wait()
    waitedMs = Date.now() - answeredAt
    sent = await post(target.secrets.toReversed())
    sent.outcome = noteRepeat(sent.outcome, [...earlier, 'other_secret'])
  }
  return {
    signature: sent.signature,
    outcome: sent.outcome,
    url,
    startedAt,
    durationMs: Math.max(Date.now() - startedAt - waitedMs, 0),
  }
}

export type SentAttempt = Awaited<ReturnType<typeof sendAttempt>>
