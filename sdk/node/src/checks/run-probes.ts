import { sampleEvent } from '../sample-event'
import { eventHeaders, makeSecret, SIGNATURE_HEADER, signWebhook, unixTime } from '../signature'
import { finding, type Finding } from './findings'
import { isAccepted, isRefused, judgeDelivery, type Reply } from './judge-reply'

export const PROBE_NAMES = ['valid_event', 'raw_body', 'repeat', 'forged', 'stale', 'unsigned', 'speed'] as const

export type ProbeResult = { name: (typeof PROBE_NAMES)[number] } & Finding

export interface ProbeRequest {
  headers: Record<string, string>
  body: string
}

const SLOW_MS = 2000
const STALE_SECONDS = 600

/**
 * Tries a receiver with made-up `webhook.test` events, one request at a time.
 * During a rotation there are two `secrets`, the newest last, and the receiver may hold either.
 */
export async function runProbes(
  post: (request: ProbeRequest) => Promise<Reply>,
  secrets: readonly string[],
): Promise<ProbeResult[]> {
  const send = async (request: ProbeRequest) => ({ ...(await post(request)), negative_id: true })
  const event = probe('Endpoint check: a valid event')
  const [newestSecret = '', previousSecret] = [...secrets].reverse()
  let secret = newestSecret
  let first = await send(signed(event, secret))
  if (previousSecret && isRefused(first)) {
    secret = previousSecret
    first = await send(signed(event, secret))
  }
  // A receiver that refuses everything would pass the refusals below, and prove nothing.
  const valid = judgeDelivery(first)
  if (!valid.passed) return inOrder({ valid_event: valid })

  const awkward = await send(signed(awkwardProbe(), secret))
  const repeat = await send(signed(event, secret))
  const forged = await send(signed(probe('Endpoint check: forged, refuse it'), makeSecret()))
  const stale = await send(signed(probe('Endpoint check: stale, refuse it'), secret, unixTime() - STALE_SECONDS))
  const unsigned = await send(probe('Endpoint check: unsigned, refuse it'))
  // The quicker of the two new events, so that a cold start is not taken for a slow handler.
  const ms = Math.round(Math.min(first.ms, isAccepted(awkward) ? awkward.ms : Infinity))

  // A receiver that takes any signature takes this one too, whatever it does with the body.
  const intact = isAccepted(forged) ? finding('skipped', { until: 'forged' }) : finding('body_intact', {})

  return inOrder({
    valid_event: valid,
    raw_body: judge(awkward, (status) => (isAccepted(awkward) ? intact : finding('body_parsed', { status }))),
    repeat: judge(repeat, (status) => finding(isAccepted(repeat) ? 'repeat_accepted' : 'repeat_rejected', { status })),
    forged: judgeRefusal(forged, 'forged_accepted'),
    stale: judgeRefusal(stale, 'stale_accepted'),
    unsigned: judgeRefusal(unsigned, 'unsigned_accepted'),
    speed: finding(ms < SLOW_MS ? 'fast' : 'slow', { ms }),
  })
}

function probe(message: string): ProbeRequest {
  const event = sampleEvent('webhook.test', { message })
  return { headers: eventHeaders(event), body: JSON.stringify(event) }
}

/** It spells a slash and a letter both plainly and as escapes, so no JSON writer gives the same bytes back. */
function awkwardProbe(): ProbeRequest {
  const { headers, body } = probe('Endpoint check: ёж/ёж/👩‍🏫')
  return { headers, body: body.replace('ёж/', '\\u0451ж\\/') }
}

function signed({ headers, body }: ProbeRequest, secret: string, now?: number): ProbeRequest {
  return { headers: { ...headers, [SIGNATURE_HEADER]: signWebhook({ secret, body, now }) }, body }
}

/** Only the handler's own answer is judged. Silence, a firewall or a rate limit is named as that. */
function judge(reply: Reply, judgeAnswer: (status: number) => Finding): Finding {
  const seen = judgeDelivery(reply)
  return reply.status_code && seen.code !== 'blocked' ? judgeAnswer(reply.status_code) : seen
}

function judgeRefusal(reply: Reply, ifAccepted: `${'forged' | 'stale' | 'unsigned'}_accepted`): Finding {
  if (isRefused(reply)) return finding('refused', { status: reply.status_code! })
  return judge(reply, (status) => finding(isAccepted(reply) ? ifAccepted : 'refusal_unclear', { status }))
}

function inOrder(findings: Partial<Record<ProbeResult['name'], Finding>>): ProbeResult[] {
  return PROBE_NAMES.map((name) => ({ name, ...(findings[name] ?? finding('skipped', {})) }))
}
