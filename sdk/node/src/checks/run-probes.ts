import { sampleEvent } from '../sample-event'
import { eventHeaders, makeSecret, SIGNATURE_HEADER, signWebhook, unixTime } from '../signature'
import { finding, type Finding } from './findings'
import { isAccepted, isRefused, judgeDelivery, judgeSilence, type Answer, type Reply } from './judge-reply'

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
  send: (request: ProbeRequest) => Promise<Reply>,
  secrets: readonly string[],
): Promise<ProbeResult[]> {
  const event = probe('Endpoint check: a valid event')
  const [newestSecret = '', previousSecret] = [...secrets].reverse()
  let secret = newestSecret
  let first = await send(signed(event, secret))
  if (previousSecret && isRefused(first)) {
    secret = previousSecret
    first = await send(signed(event, secret))
  }
  // A receiver that refuses everything would pass the refusals below, and prove nothing.
  if (!isAccepted(first)) return inOrder({ valid_event: judgeDelivery(first) })

  const awkward = await send(signed(awkwardProbe(), secret))
  const repeat = await send(signed(event, secret))
  const forged = await send(signed(probe('Endpoint check: forged, refuse it'), makeSecret()))
  const stale = await send(signed(probe('Endpoint check: stale, refuse it'), secret, unixTime() - STALE_SECONDS))
  const unsigned = await send(probe('Endpoint check: unsigned, refuse it'))
  // The quicker of the two new events, so that a cold start is not taken for a slow handler.
  const ms = Math.round(Math.min(first.ms, isAccepted(awkward) ? awkward.ms : Infinity))

  return inOrder({
    valid_event: judgeDelivery(first),
    raw_body: judge(awkward, ({ status }) =>
      isAccepted(awkward) ? finding('body_intact', {}) : finding('body_parsed', { status }),
    ),
    repeat: judge(repeat, ({ status }) =>
      finding(isAccepted(repeat) ? 'repeat_accepted' : 'repeat_rejected', { status }),
    ),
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

function judge(reply: Reply, judgeAnswer: (answer: Answer) => Finding): Finding {
  return reply.status === null ? judgeSilence(reply.error) : judgeAnswer(reply)
}

function judgeRefusal(reply: Reply, ifAccepted: `${'forged' | 'stale' | 'unsigned'}_accepted`): Finding {
  const code = isRefused(reply) ? 'refused' : isAccepted(reply) ? ifAccepted : 'refusal_unclear'
  return judge(reply, ({ status }) => finding(code, { status }))
}

function inOrder(findings: Partial<Record<ProbeResult['name'], Finding>>): ProbeResult[] {
  return PROBE_NAMES.map((name) => ({ name, ...(findings[name] ?? finding('skipped', {})) }))
}
